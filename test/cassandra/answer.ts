/** What either engine said to a statement, over all its pages. */
export interface Answer {
  /** `ok`, one of Sibyl's error codes, or `server` where Cassandra broke down. */
  readonly code: string
  readonly message?: string
  /** Types are spelled without `frozen`, which the protocol leaves out. */
  readonly columns: readonly { name: string; type: string }[]
  /** Each value is JSON text. */
  readonly rows: string[][]
  readonly warnings: string[]
}

/** Stops a query whose pages never end. */
export const MOST_PAGES = 2000

export function refusal(code: string, message: string): Answer {
  return { code, message, columns: [], rows: [], warnings: [] }
}

export function notesOf({ warnings }: Answer) {
  return warnings.filter((warning) => warning.startsWith('Portability:'))
}

export function rowTexts({ columns, rows }: Answer) {
  return rows.map((row) => `{${row.map((value, at) => `${JSON.stringify(columns[at].name)}: ${value}`).join(', ')}}`)
}

/** The lines that state this answer in a .cqltest file. */
export function caseLines(answer: Answer) {
  if (answer.code !== 'ok') return [answer.code === 'syntax' ? '!' : `! ${answer.message?.split('\n')[0]}`]
  if (answer.columns.length === 0) return []
  const rows = rowTexts(answer).map((row) => `= ${row}`)
  return rows.length === 0 ? ['= none'] : [...(rows.length > 1 ? ['ordered'] : []), ...rows]
}
