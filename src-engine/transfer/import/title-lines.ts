import { excerpt } from '../../types'
import type { ImportNote } from '../import-options'
import { scanDate } from './date-spelling'
import { isBlank, type ScannedRecord } from './delimited-scanner'

export const MOST_TITLES = 30

export function looksLikeValue(text: string | null): boolean {
  const value = text?.trim() ?? ''
  return /^(?:[+-]?[\d.,]*\d|[\da-f]{8}-[\da-f-]{27}|\S+@\S+\.\w+)$/i.test(value) || scanDate(value) !== undefined
}

/** The records before the first that fills most of the table's width. */
export function countTitles(records: readonly ScannedRecord[]): number {
  const tally = new Map<number, number>()
  for (const { values } of records) tally.set(values.length, (tally.get(values.length) ?? 0) + 1)
  const [usual] = [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0]).map(([length]) => length)
  const widths = records.flatMap((record) => (record.values.length === usual ? filledWidth(record) : []))
  const count = countNarrower(records, Math.max(...widths))
  // A note beside a table makes one of its rows wider than its header.
  const mayBeNote = count > 0 && mayBeRow(records[count])
  return mayBeNote ? countNarrower(records, widths.sort((a, b) => a - b)[widths.length >> 1]) : count
}

/** Whether one word stands just above records with no header of their own, so that it may be their only name. */
export function mayBeOneColumn([name, top, ...rest]: readonly ScannedRecord[]): boolean {
  return top.line === name.line + 1 && isWord(name) && (hasValues(top) || !rest.some(hasValues))
}

/** A question where the last title may as well be a header with too few names, and otherwise a warning. */
export function titleNotes(
  records: readonly ScannedRecord[],
  first: number,
  {
    skipped,
    isCertain,
    isPadded,
  }: { readonly skipped: number; readonly isCertain: boolean; readonly isPadded: boolean },
): { questions: ImportNote[]; warnings: ImportNote[] } {
  const [last, top] = records.slice(first - 1)
  const mayBeHeader =
    top.line === last.line + 1 &&
    !isComment(last) &&
    !hasValues(last) &&
    (filledWidth(last) > 1 || (isPadded && isWord(last)))
  if (!isCertain && mayBeHeader && (hasValues(top) || !records.slice(first + 1).some(hasValues))) {
    const message = `Line ${last.line} may be a title, or a header with fewer names than the next line has fields: '${textOf(last)}'.`
    const choices = [
      { label: 'It is a title', options: { skipLines: top.line - 1 } },
      { label: 'It is the header', options: { skipLines: last.line - 1 } },
    ]
    return { questions: [{ message, choices }], warnings: [] }
  }
  const message = `The table starts on line ${top.line}. What is above it was passed over as a title: '${textOf(records[0])}'.`
  const choices = [{ label: `Start on line ${skipped + 1}`, options: { skipLines: skipped } }]
  return { questions: [], warnings: [{ message, choices }] }
}

function countNarrower(records: readonly ScannedRecord[], width: number): number {
  const isTitle = (record: ScannedRecord, at: number): boolean => {
    const filled = filledWidth(record)
    if (filled >= width || at + 1 === records.length) return false
    const standsApart = records[at + 1].line > record.line + 1 && !hasValues(records[at + 1])
    return filled <= width / 2 || standsApart || isComment(record)
  }
  const count = records.findIndex((record, at) => !isTitle(record, at))
  return count > 0 && count <= MOST_TITLES ? count : 0
}

/** A header may lack its first name, as a data frame's does. */
function mayBeRow(record: ScannedRecord): boolean {
  return hasValues(record) || record.values.slice(1, filledWidth(record)).some(isBlank)
}

function filledWidth({ values }: ScannedRecord): number {
  return values.findLastIndex((value) => !isBlank(value)) + 1
}

function hasValues({ values }: ScannedRecord): boolean {
  return values.some(looksLikeValue)
}

function isWord({ values }: ScannedRecord): boolean {
  return /^\w+$/.test(values.join(' '))
}

function isComment({ values }: ScannedRecord): boolean {
  return values[0]?.startsWith('#') === true
}

function textOf({ values }: ScannedRecord): string {
  return excerpt(values.filter((value) => !isBlank(value)).join(' '))
}
