import { malformed } from '../../errors'
import { countOf, listOf } from '../../plan'
import { isKeyColumn } from '../../schema'
import type { TableDefinition } from '../../schema'
import { Bitset, isCollectionData, isLiveCell, isLiveRow, KeyLayout, mergedByKey, mergeRows } from '../../storage'
import { columnsToMerge, Tally, toBinary, underHead, WHOLE_RANGE } from '../../storage'
import type { Binary, Memtable, Row, SSTable } from '../../storage'
import type { Derivation, Derived } from '../derived/derivation'

type Tick = (fraction: number) => void

/** All that a table holds. */
export interface Content {
  readonly definition: TableDefinition
  readonly sstables: readonly SSTable[]
  readonly memtable: Memtable | undefined
}

/** Decodes every row, and throws unless each lies where a search looks for it, and is not passed off as plainly live. */
export function walkSSTable(sstable: SSTable, table: TableDefinition, isHidden: boolean, tick: Tick): void {
  const layout = new KeyLayout(table, 'empty keys')
  const { keys, rowCount, properties } = sstable
  const irregular = new Bitset(rowCount)
  sstable.addIrregularRows(table, irregular)
  for (const { id } of table.columns) sstable.statistics(id)
  if (properties.keyLength !== layout.length) throw malformed()
  for (let number = 0, last = '', blockLimit = 0; number < rowCount; number++) {
    if (number % 1024 === 0) tick(number / rowCount)
    const row = sstable.row(number)
    const startsBlock = number === blockLimit
    if (startsBlock) blockLimit = keys.blockLimit(number)
    const isFound =
      startsBlock || number === blockLimit - 1 ? sstable.find(row.key) === number : sstable.mayContain(row.key)
    const isPlain = !layout.isHead(row.key) && isLiveRow(row, table.columns, Number.MAX_SAFE_INTEGER)
    if (row.key <= last || !isFound || !(isPlain || irregular.has(number))) throw malformed()
    if (!isHidden && !layout.agrees(row)) throw malformed()
    last = row.key
  }
}

/** Each row and head in key order, merged from all its versions. */
function* mergedRows({ definition, sstables, memtable }: Content, tick: Tick): Generator<Row, void> {
  const layout = new KeyLayout(definition)
  const wanted = columnsToMerge(definition)
  let head: Row | undefined
  const settled = (row: Row): Row => {
    if (head && !row.key.startsWith(head.key)) head = undefined
    return layout.isHead(row.key) ? (head = row) : underHead(row, head)
  }
  const written = memtable?.range(WHOLE_RANGE)
  let recent = written?.next().value
  for (const { key, holders } of mergedByKey(sstables, tick)) {
    const versions = holders.map(({ sstable, number }) => sstable.row(number, key, wanted))
    for (; recent && recent.key <= key; recent = written?.next().value) {
      if (recent.key === key) versions.push(recent)
      else yield settled(recent)
    }
    yield settled(versions.reduce(mergeRows))
  }
  for (; recent; recent = written?.next().value) yield settled(recent)
}

function rowAt({ sstables, memtable }: Content, key: Binary): Row | undefined {
  const stored = sstables.flatMap((sstable) => {
    const number = sstable.find(key)
    return number < 0 ? [] : sstable.row(number, key)
  })
  const versions = stored.concat(memtable?.get(key) ?? [])
  return versions.length > 0 ? versions.reduce(mergeRows) : undefined
}

/** What queries see of a derived row from `now` on, but for its write times. Undefined if it is dead. */
function liveForm(row: Row | undefined, { columns }: TableDefinition, now: number): Binary | undefined {
  if (!row || !isLiveRow(row, columns, now)) return undefined
  let form = `${row.key} ${row.marker?.expiresAt}`
  for (const { id } of columns) {
    const data = row.cells[id]
    for (const cell of !data ? [] : isCollectionData(data) ? data.elements : [{ ...data, order: '' }]) {
      if (isLiveCell(cell, now)) form += ` ${id} ${cell.expiresAt} ${cell.order} ${toBinary(cell.value)}`
    }
  }
  return form
}

/** How a view or a hidden table differs from what its base table implies, if it does, as the end of a sentence about it. */
export function compareDerived(
  base: Content,
  derived: Content & Pick<Derived, 'index'>,
  derivation: Derivation,
  now: number,
  tick: Tick,
): string | undefined {
  const formOf = (row: Row | undefined): Binary | undefined => liveForm(row, derived.definition, now)
  const visitImplied = (visit: (row: Row) => void, tickPass: Tick): void => {
    for (const row of mergedRows(base, tickPass)) derivation.rows(row, 0, now).forEach(visit)
  }
  const [stored, implied] = [new Tally(), new Tally()]
  const count = (row: Row, tally: Tally): void => {
    const form = formOf(row)
    if (form !== undefined) tally.add(Tally.hashOf(form))
  }
  visitImplied(
    (row) => count(row, implied),
    (fraction) => tick(fraction / 2),
  )
  for (const row of mergedRows(derived, (fraction) => tick((1 + fraction) / 2))) count(row, stored)
  if (stored.equals(implied)) return undefined

  let [missing, wrong] = [0, 0]
  const lookUp = (row: Row): void => {
    const found = formOf(rowAt(derived, row.key))
    if (found === undefined) missing++
    else if (found !== formOf(row)) wrong++
  }
  visitImplied(lookUp, () => tick(1))
  let extra = stored.count - (implied.count - missing)
  if (mayOutliveRows(base.definition, derived)) extra = wrong = 0
  const faults = [
    missing > 0 && `lacks ${countOf(missing, 'row')} that its table implies`,
    wrong > 0 && `has ${countOf(wrong, 'row')} unlike its table's`,
    extra > 0 && `has ${countOf(extra, 'row')} that its table does not imply`,
  ].filter((fault) => fault !== false)
  return faults.length > 0 ? listOf(faults) : undefined
}

/** Dropping a column can end rows, and leaves their entries in an index of a key column. Queries test each entry's row. */
function mayOutliveRows(base: TableDefinition, { index }: Pick<Derived, 'index'>): boolean {
  const column = base.columns.find(({ id }) => id === index?.columnId)
  return !!column && isKeyColumn(column) && base.nextColumnId > base.columns.length
}
