import type { TableDefinition } from '../../schema'
import { BEYOND_ALL, successor } from '../../storage'
import type { Binary, Memtable, Row, SSTable } from '../../storage'
import type { Pacer, Store } from '../../store'
import { sum } from '../planner/table-size'

/** Reads the key's row from each memtable and SSTable that has it. It serves only during the visit. */
export type Versions = () => Row[]

interface Source {
  /** `BEYOND_ALL` after the last row. */
  key: Binary
  row(): Row
  advance(): void
}

/** Asking the time for every row would cost more than most visits do. */
const ROWS_PER_CHECK = 16

function inSSTable(sstable: SSTable, from: Binary): Source {
  let number = sstable.keys.lowerBound(from) - 1
  return {
    key: '',
    row(): Row {
      return sstable.row(number, this.key)
    },
    advance(): void {
      this.key = ++number < sstable.rowCount ? sstable.keys.binary(number) : BEYOND_ALL
    },
  }
}

function inMemtable(memtable: Memtable, from: Binary): Source {
  const rows = memtable.range({ from, to: BEYOND_ALL })
  let row: Row
  return {
    key: '',
    row: (): Row => row,
    advance(): void {
      const next = rows.next()
      if (!next.done) row = next.value
      this.key = next.done ? BEYOND_ALL : row.key
    },
  }
}

/**
 * Visits each stored key of a table once, in order, whether or not its row is live. It holds no file across a pause, but
 * goes on from its last key in the files that the table has by then. `tick` is told the share done before each pause.
 */
export async function visitStoredRows(
  store: Store,
  definition: TableDefinition,
  pacer: Pacer,
  tick: (fraction: number) => void,
  visit: (key: Binary, versions: Versions) => void,
): Promise<void> {
  let passed = 0
  for (let from: Binary = ''; ; await pacer.pause()) {
    const { sstables, memtables } = store.table(definition)
    const sources = [...sstables.map((one) => inSSTable(one, from)), ...memtables.map((one) => inMemtable(one, from))]
    for (const source of sources) source.advance()
    let key = from
    const versions: Versions = () => sources.filter((source) => source.key === key).map((source) => source.row())
    for (let visited = 1; visited % ROWS_PER_CHECK !== 0 || !pacer.due; visited++) {
      key = BEYOND_ALL
      for (const source of sources) if (source.key < key) key = source.key
      if (key === BEYOND_ALL) return
      visit(key, versions)
      for (const source of sources) {
        if (source.key !== key) continue
        source.advance()
        passed++
      }
    }
    from = successor(key)
    tick(Math.min(1, passed / sum([...sstables, ...memtables], ({ rowCount }) => rowCount)))
  }
}
