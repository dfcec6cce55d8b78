import type { Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'

function problemStyles(severity: string, line: string, colour: string): Record<string, Record<string, string>> {
  return {
    [`.cm-diagnostic-${severity}`]: { borderLeft: `3px solid var(${colour})` },
    [`.cm-lintRange-${severity}`]: {
      backgroundImage: 'none',
      textDecoration: `underline ${line} var(${colour})`,
      textDecorationSkipInk: 'none',
      textUnderlineOffset: '3px',
    },
  }
}

export const editorTheme: Extension = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '20px' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 12px 0 8px' },
  '.cm-line::selection, .cm-line ::selection': { backgroundColor: 'var(--selected)' },
  '.cm-gutters': { border: 'none', backgroundColor: 'var(--surface)', color: 'var(--muted)', fontSize: '11px' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px', padding: '0 10px 0 8px' },
  '.cm-placeholder': { color: 'var(--muted)' },
  '.cm-tooltip, .cm-panels': { backgroundColor: 'var(--panel)', color: 'var(--text)' },
  '.cm-tooltip': { maxWidth: '560px', border: '1px solid var(--border)' },
  '.cm-panels.cm-panels-bottom': { borderTop: '1px solid var(--border)' },
  '.cm-textfield, .cm-button': {
    border: '1px solid var(--border)',
    borderRadius: '4px',
    background: 'var(--surface)',
    fontSize: '12px',
  },
  '.cm-panel.cm-search [name=close]': { color: 'var(--muted)' },
  '.cm-panel.cm-search [name=select]': { display: 'none' },
  '.cm-panel.cm-search input[type=checkbox]': { verticalAlign: 'middle', accentColor: 'var(--accent)' },
  '.cm-searchMatch': { backgroundColor: 'var(--warning-ground)', outline: '1px solid var(--warning)' },
  '.cm-diagnostic': { padding: '6px 8px', fontSize: '12px' },
  '.cm-diagnosticText': { display: 'block' },
  '.cm-diagnosticAction': {
    margin: '5px 6px 0 0',
    padding: '1px 8px',
    border: '1px solid var(--border)',
    background: 'var(--surface)',
    color: 'var(--accent)',
  },
  ...problemStyles('error', 'wavy', '--danger'),
  ...problemStyles('warning', 'wavy', '--warning'),
  ...problemStyles('info', 'dotted', '--muted'),
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { maxHeight: '200px', fontFamily: 'var(--mono)', fontSize: '12px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { display: 'flex', padding: '2px 8px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': { background: 'var(--selected)', color: 'inherit' },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '600', textDecoration: 'none' },
  '.cm-completionDetail': {
    marginLeft: 'auto',
    paddingLeft: '20px',
    overflow: 'hidden',
    color: 'var(--muted)',
    fontFamily: 'var(--sans)',
    fontStyle: 'normal',
    textOverflow: 'ellipsis',
  },
  '.cql-current': { backgroundColor: 'var(--current)', boxShadow: 'inset 2px 0 var(--accent)' },
  '.cql-keyword': { color: 'var(--syntax-keyword)' },
  '.cql-type, .cql-quoted-name, .cql-marker': { color: 'var(--syntax-name)' },
  '.cql-string': { color: 'var(--syntax-string)' },
  '.cql-number, .cql-boolean, .cql-uuid, .cql-blob, .cql-duration': { color: 'var(--syntax-number)' },
  '.cql-comment': { color: 'var(--muted)' },
  '.cql-invalid': { color: 'var(--danger)' },
})
