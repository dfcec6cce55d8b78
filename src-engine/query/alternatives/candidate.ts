import type { SelectStatement } from '../../cql'
import { SibylError } from '../../errors'
import type { Alternative } from '../../plan'
import { schemaAfter } from '../explain/index-cql'
import { parseSelect, runnable } from '../explain/query-edits'
import { meaningOf } from '../explain/same-rows'
import type { CopyDesign } from './copy-design'
import type { Subject } from './subject'

/** An alternative, with what it takes to build it. */
export interface Candidate {
  readonly alternative: Alternative
  /** Set for a denormalized table. */
  readonly copy?: CopyDesign
}

export type Offer = Omit<Alternative, 'query' | 'destructive'> & { readonly query: SelectStatement }

/**
 * The offer, if Cassandra accepts its statements, runs its query as Sibyl does, and matches values through the same
 * analyzers as for the original. Otherwise nothing.
 */
export function checked(subject: Subject, offer: Offer, copy?: CopyDesign): Candidate[] {
  const schema = schemaAfter(subject.store, offer.statements)
  const query = schema && runnable(subject.store, schema, offer.query)
  if (!query) return []
  try {
    const { analyses, isPortable } = meaningOf(subject.store, schema, parseSelect(query))
    if (!isPortable || analyses !== meaningOf(subject.store, subject.schema, subject.query).analyses) return []
  } catch (error) {
    if (error instanceof SibylError) return []
    throw error
  }
  const destructive = offer.statements.some((cql) => cql.startsWith('DROP'))
  return [{ alternative: { ...offer, destructive, query }, copy }]
}
