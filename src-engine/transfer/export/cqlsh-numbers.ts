/** Python's `%.*g`, with cqlsh's rule that digits before the point do not count towards the precision. */
export function spellRounded(value: number, precision: number): string {
  const size = Math.abs(value)
  const magnitude = size > Number.EPSILON ? Math.trunc(Math.log10(size)) : -Infinity
  const count = Math.max(1, magnitude >= -4 && magnitude < precision ? precision + magnitude + 1 : precision)
  const [mantissa, exponent] = roundHalfEven(size, count).split('e')
  const digits = mantissa.replace('.', '').replace(/(?<=.)0+$/, '')
  const power = Number(exponent)
  const sign = value < 0 || Object.is(value, -0) ? '-' : ''
  if (power >= -4 && power < count) return sign + placePoint(digits, power)
  return `${sign}${placePoint(digits, 0)}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`
}

/** With at most `precision` digits after the point, and never an exponent, as cqlsh spells under THOUSANDSSEP. */
export function spellFixed(value: number, precision: number): string {
  const size = Math.abs(value)
  const sign = value < 0 || Object.is(value, -0) ? '-' : ''
  const count = Number(size.toExponential().split('e')[1]) + 1 + precision
  if (Number.isInteger(size)) return `${sign}${BigInt(size)}`
  if (count < 1) return `${sign}${Number(size.toFixed(precision)) ? placePoint('1', -precision) : '0'}`
  const [mantissa, exponent] = roundHalfEven(size, Math.min(count, 100)).split('e')
  return sign + placePoint(mantissa.replace('.', '').replace(/(?<=.)0+$/, ''), Number(exponent))
}

/** Puts the separators into a number that has a point and no grouping. */
export function separate(number: string, decimalSeparator: string, thousandsSeparator: string): string {
  if (thousandsSeparator === '' && decimalSeparator === '.') return number
  return number.replace(/(\d+)(\.)?/, (_, whole: string, point?: string) => {
    const head = whole.length % 3 || 3
    const groups = [whole.slice(0, head), ...(whole.slice(head).match(/.../g) ?? [])]
    return groups.join(thousandsSeparator) + (point ? decimalSeparator : '')
  })
}

/** `toExponential` rounds an exact half up, where C rounds it to the even digit. */
function roundHalfEven(size: number, count: number): string {
  const longer = size.toExponential(count)
  const endsInHalf = /[02468]\.?5e/.test(longer) && !/[1-9]/.test(size.toExponential(100).slice(count + 2, 102))
  return endsInHalf ? longer.replace(/\.?5e/, 'e') : size.toExponential(count - 1)
}

/** The first of the digits stands for 10 to the `power`. */
function placePoint(digits: string, power: number): string {
  if (power < 0) return `0.${'0'.repeat(-power - 1)}${digits}`
  const fraction = digits.slice(power + 1)
  return digits.slice(0, power + 1).padEnd(power + 1, '0') + (fraction && `.${fraction}`)
}
