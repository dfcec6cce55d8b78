import type { SSTablesOutcome } from '../../src-engine/query/calls/sstables-api'
import type { Tab } from '../workspace'
import type { SourceForm } from './source-form'

/** What a tab that loads Cassandra's files keeps. */
export interface LoadState {
  form: SourceForm
  report?: Pick<SSTablesOutcome, 'tables' | 'cancelled'> & { readonly warnings: readonly string[] }
}

/** The tabs whose preview the user has agreed to already. It is not saved, so a restart starts no load. */
export const agreedTabs: WeakSet<Tab> = new WeakSet()
