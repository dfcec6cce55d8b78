/** The name that a field or a file gives to a column or a table: `US Gross` gives `us_gross`. It may be empty. */
export function plainName(text: string): string {
  return text
    .toLowerCase()
    .normalize()
    .split(/[^\p{L}\p{M}\p{N}_]+/u)
    .filter((word) => word !== '')
    .join('_')
}

/** Equal for names that differ only in case, spaces and punctuation. */
export function looseName(text: string): string {
  return plainName(text).replaceAll('_', '') || text
}
