import type { Pacer, Store, TableStore } from '../../store'
import type { Predicate } from '../where/predicate'
import { checkSparse } from './sasi-limits'
import type { SelectRun } from './select-run'

const CATCH_UP_TERMS = 2048

/** Must come before a query with attached indexes is planned, whether or not they are then searched. */
export async function readyIndexes(
  { plan, store, scope }: SelectRun,
  predicates: readonly Predicate[],
  pacer: Pacer,
): Promise<void> {
  await catchUpIndexes(store, plan.table, predicates, pacer)
  await checkSparse(plan.table, predicates, scope, pacer)
  pacer.check()
}

/**
 * Brings the memtables' indexes up to date in small steps, so that a search does not have to in one. Where they would
 * grow large, it flushes the table in their place.
 */
async function catchUpIndexes(
  store: Store,
  table: TableStore,
  predicates: readonly Predicate[],
  pacer: Pacer,
): Promise<void> {
  for (const { search } of predicates) {
    if (!search) continue
    for (const memtable of table.memtables) {
      const index = search.index.memoryOf(memtable)
      while (index.catchUp(CATCH_UP_TERMS) && index.memory <= store.settings.memtableBytes / 2)
        if (pacer.due) await pacer.pause()
      if (index.memory <= store.settings.memtableBytes / 2) continue
      await store.flush(table, {})
      return pacer.check()
    }
  }
}
