// An error loses its class and its code on the way to another thread, so it crosses as data.
import { fromErrorData, toErrorData } from '../errors'
import type { Outcome } from './directory-protocol'

export function outcomeOf<T>(work: Promise<T>): Promise<Outcome<T>> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => ({ error: toErrorData(error) }),
  )
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if (outcome.error) throw fromErrorData(outcome.error)
  return outcome.value
}
