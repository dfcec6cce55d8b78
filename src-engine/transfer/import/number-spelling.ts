export type DecimalMark = '.' | ','

function spelling(mark: string, group: string): RegExp {
  const whole = `\\d*|[1-9]\\d{0,2}([${group} '’\\u00a0\\u202f])(?:\\d{3}\\3)*\\d{3}|[1-9]\\d?(?:,\\d\\d)+,\\d{3}`
  return new RegExp(`^([-+−]?)(${whole})(?:[${mark}](\\d+))?([eE][-+]?\\d{1,9})?$`)
}

const SPELLINGS: Readonly<Record<DecimalMark, RegExp>> = { '.': spelling('.', ','), ',': spelling(',', '.') }

/** The number as CQL spells it, or nothing if the text is no number under this mark. Groups must stand where they can. */
export function standardNumber(text: string, mark: DecimalMark): string | undefined {
  const match = SPELLINGS[mark].exec(text)
  if (!match) return undefined
  const [, sign, whole, , fraction, exponent = ''] = match
  if ((whole === '' && fraction === undefined) || whole.includes(mark)) return undefined
  const digits = whole.length > 4 ? whole.replace(/\D/g, '') : whole
  return `${sign === '−' ? '-' : sign}${digits}${fraction === undefined ? '' : `.${fraction}`}${exponent}`
}

/** What a number needs of its column's type, as bits. */
export const NEEDS = { bigint: 1, varint: 2, fraction: 4, digits: 8, scale: 16, notFinite: 32 } as const

export const NOT_FINITE = /^(?:NaN|-?Infinity|-?[iI]nf|nan)$/

/** `number` is spelled as in CQL. */
export function needsOf(number: string): number {
  if (NOT_FINITE.test(number)) return NEEDS.fraction | NEEDS.notFinite
  const hasExponent = number.includes('e') || number.includes('E')
  const exact = (number.length <= 15 && !hasExponent) || survivesDouble(number) ? 0 : NEEDS.digits
  if (hasExponent || number.includes('.') || number === '-0') {
    return NEEDS.fraction | exact | (number.endsWith('0') && /\.\d+0$/.test(number) ? NEEDS.scale : 0)
  }
  if (Number(number) === (Number(number) | 0)) return 0
  return (
    exact | (number.length <= 20 && BigInt.asIntN(64, BigInt(number)) === BigInt(number) ? NEEDS.bigint : NEEDS.varint)
  )
}

/** The type that gives back every digit of numbers with these needs, if one does. */
export function numberType(needs: number): 'int' | 'bigint' | 'varint' | 'double' | 'decimal' | undefined {
  if (!(needs & NEEDS.fraction)) return needs & NEEDS.varint ? 'varint' : needs & NEEDS.bigint ? 'bigint' : 'int'
  if (needs & NEEDS.notFinite) return needs & NEEDS.digits ? undefined : 'double'
  return needs & (NEEDS.digits | NEEDS.scale) ? 'decimal' : 'double'
}

/** Whether the nearest double prints with the same digits. */
function survivesDouble(number: string): boolean {
  const double = Number(number)
  return Number.isFinite(double) && significantDigits(String(double)) === significantDigits(number)
}

function significantDigits(number: string): string {
  const digits = number.replace(/[eE].*|\D/g, '')
  let end = digits.length
  while (digits[end - 1] === '0') end--
  return digits.slice(0, end).replace(/^0+/, '')
}
