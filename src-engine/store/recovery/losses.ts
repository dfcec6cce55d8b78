import { countOf } from '../../plan'
import type { TableDefinition } from '../../schema'
import { asBuffer, tokenOf } from '../../storage'
import type { Binary, ReadableRow } from '../../storage'
import type { Loss } from './model'
import { nameOf } from './source'

const [LEAST_TOKEN, GREATEST_TOKEN] = [-(2n ** 63n), 2n ** 63n - 1n]
/** In place of a column's id. */
const WHOLE_ROWS = -1

/** Rows that follow each other. Their keys lie from `from` to `to`, where those are known. */
interface Run {
  readonly columnId: number
  rows: number
  readonly from: Binary | undefined
  to: Binary | undefined
}

/** Gathers what is lost of one SSTable into runs of rows. */
export class LossRuns {
  private readonly runs: Run[] = []
  /** By column id, those that the last row belongs to. */
  private readonly current: Map<number, Run> = new Map()
  /** Those whose last key is not known, and is at most the next that is. */
  private readonly unbounded: Set<Run> = new Set()
  private lastKey: Binary | undefined = undefined

  /** For each of its rows, in order. */
  note({ row, key, lostColumns }: ReadableRow): void {
    if (key !== undefined) {
      this.lastKey = key
      for (const run of this.unbounded) run.to = key
      this.unbounded.clear()
    }
    const lost = row ? lostColumns : [WHOLE_ROWS]
    for (const id of this.current.keys()) if (!lost.includes(id)) this.current.delete(id)
    for (const columnId of lost) {
      const run = this.current.get(columnId) ?? { columnId, rows: 0, from: this.lastKey, to: key }
      if (run.rows++ === 0) this.runs.push(run)
      this.current.set(columnId, run)
      run.to = key
      if (key === undefined) this.unbounded.add(run)
    }
  }

  /** For an SSTable of which no more can be read. */
  rest(file: string, table: TableDefinition, cause: string): Loss {
    const tokens = [tokenText(this.lastKey, LEAST_TOKEN), String(GREATEST_TOKEN)] as const
    const description = `${nameOf(table)} loses this SSTable's rows from the token ${tokens[0]} on, as ${cause}.`
    return { file, table: nameOf(table), tokens, description }
  }

  losses(file: string, table: TableDefinition): Loss[] {
    return this.runs.map(({ columnId, rows, from, to }) => {
      const column = table.columns.find(({ id }) => id === columnId)?.name
      const tokens = [tokenText(from, LEAST_TOKEN), tokenText(to, GREATEST_TOKEN)] as const
      const what = `${column === undefined ? '' : `the column ${column} of `}${countOf(rows, 'stored row')}`
      const description = `${nameOf(table)} loses ${what}, with tokens from ${tokens[0]} to ${tokens[1]}.`
      return { file, table: nameOf(table), rows, ...(column !== undefined && { column }), tokens, description }
    })
  }
}

function tokenText(key: Binary | undefined, otherwise: bigint): string {
  return String(key === undefined || key.length < 8 ? otherwise : asBuffer(tokenOf(key)).readBigInt64BE())
}
