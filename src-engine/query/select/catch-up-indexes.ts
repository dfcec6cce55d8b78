import type { Pacer, Store, TableStore } from '../../store'
import type { Predicate } from '../where/predicate'

const CATCH_UP_TERMS = 2048

/**
 * Brings the memtables' indexes up to date in small steps, so that a search does not have to in one. Where they would
 * grow large, it flushes the table in their place.
 */
export async function catchUpIndexes(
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
