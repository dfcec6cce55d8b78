import { isLiveRow, mergeRows, partitionOf, partitionPoint } from '../../storage'
import type { Binary } from '../../storage'
import { hiddenTable, termOfPartition, termPartition } from '../../store'
import { visitStoredRows } from './stored-rows'
import { countsAsRow, indexedValue, openIndex } from './term-search'
import type { FoundTerm, TermSearch } from './term-search'

/** The terms of a legacy index. Its hidden table has them in the order of their tokens, so all its keys are read. */
export async function hiddenTerms(search: TermSearch): Promise<FoundTerm[]> {
  const { store, from, limit, now } = search
  const hidden = hiddenTable(search.index, search.table)
  const found: FoundTerm[] = []
  const isWanted = (term: Binary): boolean => term >= from && (found.length < limit || term < found[limit - 1].term)
  let partition: Binary | undefined
  let isPassedOver = false
  let current: FoundTerm | undefined

  await visitStoredRows(store, hidden, search.pacer, search.tick, (key, versions) => {
    if (partition === undefined || !key.startsWith(partition)) {
      partition = partitionOf(key)
      const term = termOfPartition(partition)
      isPassedOver = term !== undefined && !isWanted(term)
      current = undefined
    }
    if (isPassedOver || !isLiveRow(versions().reduce(mergeRows), [], now)) return
    const open = openIndex(search)
    const baseKey = key.slice(partition.length)
    if (current) return void (current.rows += Number(countsAsRow(open, baseKey)))

    const value = indexedValue(open, baseKey, now)
    if (!value) return
    const term =
      termOfPartition(partition) ?? open.index.rule.terms(value).find((one) => termPartition(hidden, one) === partition)
    if (term === undefined) return
    isPassedOver = !isWanted(term)
    if (isPassedOver) return
    current = { term, rows: 1, value }
    const place = partitionPoint(0, found.length, (at) => found[at].term < term)
    found.splice(place, 0, current)
    found.splice(limit)
  })
  return found
}
