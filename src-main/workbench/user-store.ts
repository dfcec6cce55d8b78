import { basename } from 'node:path'
import type { z } from 'zod'
import { jsonWithoutPasswords, withoutPasswords } from '../../src-engine/cql'
import { invalid } from '../../src-engine/errors'
import type { HistoryEntry, NamedQuery, RecentDirectory, SavedQuery, Workspace } from './api'
import { workspaceShape } from './arguments'
import { ClusterStore } from './cluster-store'
import { StoreFile, tryToKeep } from './store-file'

const RECENT_LIMIT = 12
export const HISTORY_LIMIT = 1000
const PREVIEW_LENGTH = 300

export interface HistoryRecord extends Omit<HistoryEntry, 'id' | 'preview'> {
  readonly text: string
}

type Stored<Entry> = Omit<Entry, 'keyspace'> & { readonly keyspace: string | null }

/** What the workbench remembers between launches. No CQL keeps its passwords. Several hosts may have the file open at once. */
export class UserStore {
  readonly clusters: ClusterStore

  private constructor(private readonly file: StoreFile) {
    this.clusters = new ClusterStore(file)
  }

  static open(home: string): UserStore {
    return new UserStore(new StoreFile(home))
  }

  close(): void {
    this.file.close()
  }

  /** Gives nothing for a setting that is absent or has another shape. */
  setting<T>(name: string, shape: z.ZodType<T>): T | undefined {
    return this.readJson('SELECT json FROM settings WHERE name = ?', name, shape)
  }

  saveSetting(name: string, value: unknown): void {
    this.change('REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value))
  }

  workspace(location: string): Workspace {
    return this.readJson('SELECT json FROM workspaces WHERE location = ?', location, workspaceShape) ?? { tabs: [] }
  }

  /** Forgets the plans of the tabs that are gone. */
  saveWorkspace(location: string, workspace: Workspace): void {
    this.change('REPLACE INTO workspaces VALUES (?, ?)', location, jsonWithoutPasswords(workspace))
    this.change(
      'DELETE FROM plans WHERE location = ? AND tab NOT IN (SELECT value FROM json_each(?))',
      location,
      JSON.stringify(workspace.tabs.map(({ id }) => id)),
    )
  }

  keptPlans(location: string, tab: string): string | undefined {
    return this.file.sqlite
      .prepare<[string, string], { json: string }>('SELECT json FROM plans WHERE location = ? AND tab = ?')
      .get(location, tab)?.json
  }

  keepPlans(location: string, tab: string, plans: string): void {
    this.change('REPLACE INTO plans VALUES (?, ?, ?)', location, tab, jsonWithoutPasswords(JSON.parse(plans)))
  }

  recentDirectories(): RecentDirectory[] {
    return this.file.sqlite
      .prepare<[number], Omit<RecentDirectory, 'name'>>(
        'SELECT path, opened_at AS openedAt FROM recent_directories ORDER BY id DESC LIMIT ?',
      )
      .all(RECENT_LIMIT)
      .map((row) => ({ ...row, name: basename(row.path) }))
  }

  rememberDirectory(path: string, openedAt: number): void {
    tryToKeep(() => this.change('REPLACE INTO recent_directories (path, opened_at) VALUES (?, ?)', path, openedAt))
  }

  forgetDirectory(path: string): void {
    this.change('DELETE FROM recent_directories WHERE path = ?', path)
  }

  /** Text that is run again moves to the top. Each location keeps its newest `HISTORY_LIMIT` entries. */
  addHistory(location: string, record: HistoryRecord): void {
    const text = withoutPasswords(record.text)
    const row = { ...record, text, location, keyspace: record.keyspace ?? null, limit: HISTORY_LIMIT }
    const steps = [
      'DELETE FROM history WHERE location = :location AND keyspace IS :keyspace AND text = :text',
      `INSERT INTO history (location, keyspace, ran_at, milliseconds, status, text)
       VALUES (:location, :keyspace, :ranAt, :milliseconds, :status, :text)`,
      `DELETE FROM history WHERE id IN
         (SELECT id FROM history WHERE location = :location ORDER BY id DESC LIMIT -1 OFFSET :limit)`,
    ]
    tryToKeep(() => this.file.change(steps, row))
  }

  searchHistory(location: string, words: string): HistoryEntry[] {
    return this.file.sqlite
      .prepare<[object], Stored<HistoryEntry>>(
        `SELECT id, substr(text, 1, ${PREVIEW_LENGTH}) AS preview, keyspace, ran_at AS ranAt, milliseconds, status
         FROM history WHERE location = :location AND (:words = '' OR contains_words(text, :words)) ORDER BY id DESC`,
      )
      .all({ location, words: words.trim().toLowerCase() })
      .map((row: Stored<HistoryEntry>) => ({ ...row, keyspace: row.keyspace ?? undefined }))
  }

  historyText(location: string, id: number): string {
    const row = this.file.sqlite
      .prepare<[string, number], { text: string }>('SELECT text FROM history WHERE location = ? AND id = ?')
      .get(location, id)
    if (!row) throw invalid('That entry is no longer in the history')
    return row.text
  }

  clearHistory(location: string): void {
    this.change('DELETE FROM history WHERE location = ?', location)
  }

  saveQuery(location: string, { name, keyspace, text }: NamedQuery, savedAt: number): void {
    this.change(
      'REPLACE INTO saved_queries VALUES (?, ?, ?, ?, ?)',
      location,
      name,
      keyspace ?? null,
      savedAt,
      withoutPasswords(text),
    )
  }

  searchSavedQueries(location: string, words: string): SavedQuery[] {
    return this.file.sqlite
      .prepare<[string, string], Stored<SavedQuery>>(
        `SELECT name, substr(text, 1, ${PREVIEW_LENGTH}) AS preview, keyspace, saved_at AS savedAt FROM saved_queries
         WHERE location = ? AND contains_words(name || ' ' || text, ?) ORDER BY name COLLATE NOCASE`,
      )
      .all(location, words.trim().toLowerCase())
      .map((row: Stored<SavedQuery>) => ({ ...row, keyspace: row.keyspace ?? undefined }))
  }

  savedQueryText(location: string, name: string): string {
    const row = this.file.sqlite
      .prepare<[string, string], { text: string }>('SELECT text FROM saved_queries WHERE location = ? AND name = ?')
      .get(location, name)
    if (!row) throw invalid(`There is no saved query named "${name}" any more`)
    return row.text
  }

  deleteSavedQuery(location: string, name: string): void {
    this.change('DELETE FROM saved_queries WHERE location = ? AND name = ?', location, name)
  }

  private change(sql: string, ...values: unknown[]): void {
    this.file.change([sql], ...values)
  }

  private readJson<T>(sql: string, key: string, shape: z.ZodType<T>): T | undefined {
    const row = this.file.sqlite.prepare<[string], { json: string }>(sql).get(key)
    return row && shape.safeParse(JSON.parse(row.json)).data
  }
}
