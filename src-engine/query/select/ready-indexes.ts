import { toErrorData } from '../../errors'
import type { Pacer, Store, TableIndex, TableStore } from '../../store'
import type { Predicate } from '../where/predicate'
import { checkSparse } from './sasi-limits'
import type { SelectRun } from './select-run'

const CATCH_UP_TERMS = 2048

/** Whether `readyIndexes` has nothing to do. */
export function areReady({ table }: SelectRun['plan'], predicates: readonly Predicate[]): boolean {
  return predicates.every(
    ({ search }) =>
      !search || (!search.index.isSparse && table.memtables.every((one) => search.index.memoryOf(one).isCurrent)),
  )
}

/** Must come before a query with attached indexes is planned, whether or not they are then searched. */
export async function readyIndexes(
  { plan, store, scope }: SelectRun,
  predicates: readonly Predicate[],
  pacer: Pacer,
): Promise<void> {
  for (const { search } of predicates) if (search) await catchUpIndex(store, plan.table, search.index, pacer)
  await checkSparse(plan.table, predicates, scope, pacer)
  pacer.check()
}

/**
 * Brings the memtables' part of an index up to date in small steps, so that a search does not have to in one. Where it
 * would grow large, it flushes the table in its place, unless the disk refuses that.
 */
export async function catchUpIndex(store: Store, table: TableStore, index: TableIndex, pacer: Pacer): Promise<void> {
  const catchesUp = async (mostMemory: number): Promise<boolean> => {
    for (const memtable of table.memtables) {
      const inMemory = index.memoryOf(memtable)
      while (inMemory.catchUp(CATCH_UP_TERMS) && inMemory.memory <= mostMemory) if (pacer.due) await pacer.pause()
      if (inMemory.memory > mostMemory) return false
    }
    return true
  }
  if (await catchesUp(store.settings.memtableBytes / 2)) return
  try {
    await store.flush(table, {})
  } catch (error) {
    if (toErrorData(error).code !== 'io') throw error
    await catchesUp(Infinity)
  }
  pacer.check()
}
