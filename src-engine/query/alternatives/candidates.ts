import type { Alternative } from '../../plan'
import type { Store } from '../../store'
import type { Candidate } from './candidate'
import { copyCandidates } from './copies'
import { asItIs, filteringCandidates, indexCandidates } from './indexing'
import { remedies } from './remedies'
import { study } from './subject'
import type { Question, Subject } from './subject'

export async function listAlternatives(store: Store, question: Question): Promise<Alternative[]> {
  const subject = await study(store, question)
  return subject ? (await candidatesFor(subject)).map(({ alternative }) => alternative) : []
}

export async function candidatesFor(subject: Subject): Promise<Candidate[]> {
  const { keyed, filters } = subject.plan
  // Nothing betters a read by key.
  if (keyed.length > 0 && filters.length === 0) return asItIs(subject)
  return [
    ...asItIs(subject),
    ...filteringCandidates(subject),
    ...(await indexCandidates(subject)),
    ...(await copyCandidates(subject)),
    ...(await remedies(subject)),
  ]
}
