import { clusterLocation, clusterSettingsShape, type ClusterSettings } from '../cluster/settings'
import type { StoreFile } from './store-file'

export interface StoredCluster {
  readonly settings: ClusterSettings
  /** The password, as the keyring encrypted it. */
  readonly sealed: Buffer | null
  readonly usedAt: number
}

const TABLES_BY_LOCATION = ['clusters', 'workspaces', 'history', 'saved_queries', 'plans']

/** The saved connections, in the user store's file. */
export class ClusterStore {
  constructor(private readonly file: StoreFile) {}

  /** The latest first, without those whose settings have another shape. */
  all(): StoredCluster[] {
    return this.file.sqlite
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
    const replace = 'REPLACE INTO clusters VALUES (?, ?, ?, ?)'
    this.file.change([replace], clusterLocation(settings), JSON.stringify(settings), sealed, usedAt)
  }

  /** With all that is kept under its location. */
  forget(settings: ClusterSettings): void {
    const steps = TABLES_BY_LOCATION.map((table: string) => `DELETE FROM ${table} WHERE location = ?`)
    this.file.change(steps, clusterLocation(settings))
  }
}
