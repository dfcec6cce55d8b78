export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1]
}

export function medianAfterWarmUp(numbers) {
  return median(numbers.slice(numbers.length >> 1))
}

export function printRow(work, ...cells) {
  console.log(`| ${work.padEnd(36)} | ${cells.map((cell) => String(cell).padStart(11)).join(' | ')} |`)
}

export function printHeader(work, ...cells) {
  printRow(work, ...cells)
  printRow('-'.repeat(36), ...cells.map(() => `${'-'.repeat(10)}:`))
}

/** The cells for the yardstick's figure, Sibyl's, and their ratio. */
export function comparison(unit, theirs, ours) {
  return [`${round(theirs)} ${unit}`, `${round(ours)} ${unit}`, `${(theirs / ours).toFixed(2)}x`]
}

export function round(figure) {
  return Number(figure.toPrecision(3))
}
