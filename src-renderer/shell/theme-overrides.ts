import type { GlobalThemeOverrides } from 'naive-ui'

/** The style sheet's current colours, as values: naive-ui computes shades from them, so it cannot take variables. */
export function themeOverrides(): GlobalThemeOverrides {
  const style = getComputedStyle(document.documentElement)
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim()
  return {
    Checkbox: { border: `1px solid ${read('muted')}` },
    common: {
      fontFamily: read('sans'),
      fontFamilyMono: read('mono'),
      fontSize: '13px',
      fontSizeSmall: '13px',
      fontSizeMedium: '13px',
      heightSmall: '26px',
      heightMedium: '30px',
      borderRadius: '5px',
      primaryColor: read('accent'),
      primaryColorHover: read('syntax-keyword'),
      primaryColorPressed: read('accent'),
      primaryColorSuppl: read('accent'),
      errorColor: read('danger'),
      warningColor: read('warning'),
      textColor1: read('text'),
      textColor2: read('text'),
      placeholderColor: read('muted'),
      borderColor: read('border'),
      dividerColor: read('border'),
      cardColor: read('surface'),
      modalColor: read('surface'),
      popoverColor: read('panel'),
      hoverColor: read('hover'),
    },
  }
}
