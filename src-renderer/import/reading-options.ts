import type { ImportOptions } from '../../src-engine/query/calls/import-api'
import { FILE_FORMATS, isDelimited, type FileFormat } from '../../src-engine/types'

type Value = string | number | boolean

export interface ReadingControl {
  readonly option: keyof ImportOptions
  readonly label: string
  readonly kind: 'choice' | 'flag' | 'text' | 'number'
  readonly choices?: readonly (readonly [Value, string])[]
  /** A placeholder, or a flag's tooltip. */
  readonly hint?: string
  /** Whether it is for CSV and TSV alone. */
  readonly delimited?: boolean
}

const FORMAT_LABELS = Object.fromEntries(Object.entries(FILE_FORMATS).map(([name, { label }]) => [name, label]))

export const EXTENSIONS: readonly string[] = [
  ...Object.values(FILE_FORMATS).flatMap(({ extensions }) => extensions),
  'txt',
]

const ENCODINGS = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Western (1252)',
  'windows-1250': 'Central European (1250)',
  'windows-1251': 'Cyrillic (1251)',
  macintosh: 'Mac Roman',
  shift_jis: 'Japanese (Shift JIS)',
  gb18030: 'Chinese (GB 18030)',
  big5: 'Chinese (Big5)',
  'euc-kr': 'Korean (EUC-KR)',
}

function choice(option: keyof ImportOptions, label: string, names: Readonly<Record<string, string>>): ReadingControl {
  return { option, label, kind: 'choice', choices: Object.entries(names) }
}

const CONTROLS: readonly ReadingControl[] = [
  choice('format', 'Format', FORMAT_LABELS),
  choice('encoding', 'Encoding', ENCODINGS),
  {
    ...choice('delimiter', 'Delimiter', { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar', ' ': 'Space' }),
    delimited: true,
  },
  { ...choice('quote', 'Quote', { '"': 'Double "', "'": "Single '", '': 'None' }), delimited: true },
  { option: 'skipLines', label: 'Skip lines', kind: 'number', delimited: true },
  { ...choice('decimalMark', 'Decimals', { '.': 'Point: 1.5', ',': 'Comma: 1,5' }), delimited: true },
  choice('dateOrder', 'Date order', { dmy: 'Day first', mdy: 'Month first' }),
  { option: 'dateFormat', label: 'Date format', kind: 'text', hint: 'such as %Y%m%d' },
  { option: 'firstYear', label: '2-digit years', kind: 'number', hint: 'from, such as 1950' },
  { option: 'nullText', label: 'Null text', kind: 'text', hint: 'such as NA' },
  { option: 'header', label: 'The first row holds names', kind: 'flag', delimited: true },
  { option: 'emptyIsNull', label: 'Empty text is null', kind: 'flag' },
  { option: 'trim', label: 'Trim spaces', kind: 'flag', delimited: true },
  {
    option: 'unguard',
    label: 'Undo the formula guard',
    kind: 'flag',
    hint: "Reads '=A1 as =A1, as it was before an export",
    delimited: true,
  },
]

/** The controls that apply to a format, or all of them while it is unknown. A value in force is always among the choices. */
export function readingControls(
  format: FileFormat | undefined,
  sourceTables: readonly string[],
  inForce: ImportOptions,
): ReadingControl[] {
  const delimited = format === undefined || isDelimited(format)
  const source: ReadingControl = {
    option: 'sourceTable',
    label: format === 'sqlite' ? 'SQLite table' : 'Rows in',
    kind: 'choice',
    choices: sourceTables.map((name) => [name, name]),
  }
  return [CONTROLS[0], ...(sourceTables.length > 0 || inForce.sourceTable ? [source] : []), ...CONTROLS.slice(1)]
    .filter((control) => (delimited || !control.delimited) && (format !== 'sqlite' || control.option !== 'encoding'))
    .map((control) => {
      const { choices, option } = control
      const value = inForce[option]
      const unlisted = choices && value !== undefined && !choices.some(([listed]) => listed === value)
      return unlisted ? { ...control, choices: [...choices, [value, String(value)]] } : control
    })
}
