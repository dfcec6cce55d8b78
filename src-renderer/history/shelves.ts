import type { HistoryEntry, SavedQuery } from '../../src-main/workbench/api'
import { formatDuration, formatMoment } from '../common'
import { api } from '../host'
import type { Draft } from '../schema'

export type LibraryView = 'history' | 'saved'

/** A past run or a saved query, as the list shows it. */
export interface LibraryEntry {
  readonly key: string | number
  /** Only a saved query has one. */
  readonly name?: string
  readonly preview: string
  readonly moment: string
  readonly note?: string
  readonly failed?: boolean
  draft(): Promise<Draft & { readonly savedName?: string }>
}

function pastRun({ id, preview, keyspace, ranAt, milliseconds, status }: HistoryEntry): LibraryEntry {
  return {
    key: id,
    preview,
    moment: formatMoment(ranAt),
    note: status === 'done' ? formatDuration(milliseconds) : status,
    failed: status === 'failed',
    draft: async () => ({ title: 'From history', text: await api.historyText(id), keyspace }),
  }
}

function savedQuery({ name, preview, keyspace, savedAt }: SavedQuery): LibraryEntry {
  return {
    key: name,
    name,
    preview,
    moment: formatMoment(savedAt),
    note: keyspace,
    draft: async () => ({ title: name, text: await api.savedQueryText(name), keyspace, savedName: name }),
  }
}

export async function searchLibrary(view: LibraryView, words: string): Promise<LibraryEntry[]> {
  return view === 'history'
    ? (await api.searchHistory(words)).map(pastRun)
    : (await api.searchSavedQueries(words)).map(savedQuery)
}
