import { invalid, type SibylError } from '../errors'

/** `place` follows the line: "column age (int), value 'x'". Each sentence gets its full stop here. */
export function csvFault(
  fileName: string,
  line: number,
  sentences: (string | undefined)[],
  place?: string,
): SibylError {
  const text = sentences.flatMap((sentence) => (sentence ? sentence.replace(/\.?$/, '.') : [])).join(' ')
  return invalid(`${fileName}, line ${line}${place ? `, ${place}` : ''}: ${text}`)
}

/** Text as a CQL string, for an option in a hint. */
export function asOption(text: string): string {
  return `'${text.replaceAll("'", "''").replaceAll('\t', '\\t')}'`
}
