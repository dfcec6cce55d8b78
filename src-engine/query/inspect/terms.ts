import { invalid } from '../../errors'
import type { TableIndex } from '../../schema'
import { Pacer, throwIfCancelled } from '../../store'
import type { Control, Store } from '../../store'
import { attachedTerms } from './attached-terms'
import { hiddenTerms } from './hidden-terms'
import type { TermPage, TermStart } from './model'
import { openIndex } from './term-search'
import { hasTerms, TermSpelling } from './term-spelling'

/** Up to `limit` of the terms that live rows have, in the order of their type. */
export async function browseTerms(
  store: Store,
  { table, index }: TableIndex,
  start: TermStart,
  limit: number,
  { signal, onProgress }: Control,
): Promise<TermPage> {
  const open = openIndex({ store, table, index }).index
  if (!hasTerms(open)) throw invalid(`Index ${index.name} has no terms: it keeps a graph of similar vectors`)
  const found = await (index.kind === 'legacy' ? hiddenTerms : attachedTerms)({
    store,
    table,
    index,
    from: 'cursor' in start ? start.cursor : new TermSpelling(open).seek(start.typed),
    limit: limit + 1,
    now: store.writeClock.seconds(),
    pacer: new Pacer(() => throwIfCancelled(signal)),
    tick: (fraction) => onProgress?.({ activity: `Reading the terms of ${index.name}`, fraction }),
  })
  // The column's type may have gained fields meanwhile.
  const spelling = new TermSpelling(openIndex({ store, table, index }).index)
  const terms = found.slice(0, limit).map(({ term, rows, value }) => ({ term: spelling.spell(term, value), rows }))
  return found.length > limit ? { terms, next: found[limit].term } : { terms }
}
