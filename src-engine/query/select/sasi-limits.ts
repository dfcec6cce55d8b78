import { quoteName } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import { matchesTerms } from '../../index/index'
import { crowdedError, SPARSE_PARTITIONS } from '../../store'
import type { Pacer, TableStore } from '../../store'
import { typeOf } from '../../types'
import type { RowView } from '../scan/row-view'
import type { Scope } from '../terms/scope'
import type { Predicate } from '../where/predicate'

// Where Cassandra's SASI silently loses rows, Sibyl finds them and says so, or fails.

/** Cassandra leaves terms of this many bytes or more out of the index. */
const LONG_TERM = 1024
const CATCH_UP_STEP = 256

/** Fails if a predicate covers a crowded value of a SPARSE index, however the query is then run. */
export async function checkSparse(
  table: TableStore,
  predicates: readonly Predicate[],
  scope: Scope,
  pacer: Pacer,
): Promise<void> {
  for (const { search } of predicates) {
    if (search?.index.settings.mode !== 'SPARSE') continue
    const { index, query } = search
    const guard = table.guardOf(index)
    const covered = await guard.findCrowded((term) => matchesTerms(query, [term]), scope.now, pacer)
    if (covered) throw crowdedError(index, covered)
    const other = await guard.findCrowded(() => true, scope.now, pacer)
    if (!other) continue
    scope.warnings.add(
      portabilityNote(
        `the value ${typeOf(index.column.type).literal(other)} is in more than ${SPARSE_PARTITIONS} partitions, so Cassandra's ` +
          `SPARSE index ${index.definition.name} would silently miss rows, of other values too. Use 'mode': 'PREFIX'.`,
      ),
    )
  }
}

export function requireIndexes(table: TableStore, predicates: readonly Predicate[]): void {
  for (const { search } of predicates) {
    if (search && !table.indexes.includes(search.index)) {
      throw invalid(`Index ${search.index.definition.name} was dropped while the statement ran`)
    }
  }
}

/** Brings the memtables' indexes up to date in small steps, so that a search does not have to in one. */
export async function catchUpIndexes(table: TableStore, predicates: readonly Predicate[], pacer: Pacer): Promise<void> {
  for (const { search } of predicates) {
    for (const memtable of table.memtables) {
      while (search?.index.memoryOf(memtable).catchUp(CATCH_UP_STEP)) if (pacer.due) await pacer.pause()
    }
  }
}

/** A check for each returned row that notes where Cassandra's index would miss it; undefined if it can miss none. */
export function watchUnindexedTerms(
  table: TableStore,
  predicates: readonly Predicate[],
  scope: Scope,
): ((row: RowView) => void) | undefined {
  const watched = predicates.flatMap(({ search, test }) => {
    if (!search) return []
    const { index } = search
    const hasOddTerms =
      table.sstables.some((sstable) => index.fileOf(sstable).properties.longestTerm >= LONG_TERM) ||
      table.memtables.some((memtable) => index.memoryOf(memtable).longestTerm >= LONG_TERM)
    return hasOddTerms || (index.settings.literal && test(Buffer.alloc(0), 0, 0)) ? [search] : []
  })
  if (watched.length === 0) return undefined
  return (row) => {
    for (const { index, query } of watched) {
      const value = row.value(index.column)
      const kept = value ? index.rule.terms(value).filter(({ length }) => length > 0 && length < LONG_TERM) : []
      if (matchesTerms(query, kept)) continue
      scope.warnings.add(
        portabilityNote(
          `a row was found by a term of ${quoteName(index.column.name)} that is empty, or has ${LONG_TERM} bytes or more. ` +
            'Cassandra leaves such terms out of a SASI index, and would miss the row.',
        ),
      )
    }
  }
}
