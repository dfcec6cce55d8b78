import type Sqlite from 'better-sqlite3'
import { clusterLocation, clusterSettingsShape, type ClusterSettings } from '../cluster/settings'
import { writing } from './store-writes'

export interface StoredCluster {
  readonly settings: ClusterSettings
  /** The password, as the keyring encrypted it. */
  readonly sealed: Buffer | null
  readonly usedAt: number
}

const TABLES_BY_LOCATION = ['clusters', 'workspaces', 'history', 'saved_queries', 'plans']

/** The saved connections, in the user store's file. */
export class ClusterStore {
  constructor(private readonly sqlite: Sqlite.Database) {}

  /** The latest first, without those whose settings have another shape. */
  all(): StoredCluster[] {
    return this.sqlite
      .prepare<[], Omit<StoredCluster, 'settings'> & { json: string }>(
        'SELECT json, sealed, used_at AS usedAt FROM clusters ORDER BY used_at DESC',
      )
      .all()
      .flatMap(({ json, ...rest }) => {
        const settings = clusterSettingsShape.safeParse(JSON.parse(json)).data
        return settings ? [{ settings, ...rest }] : []
      })
  }

  find(name: string): StoredCluster | undefined {
    return this.all().find(({ settings }: StoredCluster) => settings.name === name)
  }

  save({ settings, sealed, usedAt }: StoredCluster): void {
    const replace = this.sqlite.prepare('REPLACE INTO clusters VALUES (?, ?, ?, ?)')
    writing(this.sqlite, () => replace.run(clusterLocation(settings), JSON.stringify(settings), sealed, usedAt))
  }

  /** With all that is kept under its location. */
  forget(settings: ClusterSettings): void {
    const remove = (table: string): unknown =>
      this.sqlite.prepare(`DELETE FROM ${table} WHERE location = ?`).run(clusterLocation(settings))
    writing(this.sqlite, this.sqlite.transaction(() => TABLES_BY_LOCATION.forEach(remove)).immediate)
  }
}
