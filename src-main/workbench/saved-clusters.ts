import { cancelled, invalid, misconfigured, SibylError } from '../../src-engine/errors'
import { clusterSettingsShape } from '../cluster/settings'
import type { ClusterLogin, ClusterSettings, SavedCluster } from './cluster-api'
import type { ClusterStore, StoredCluster } from './cluster-store'
import { UNHEARD, type Connection, type ConnectionListener } from './connection'
import type { Keyring } from './keyring'
import { tryToKeep } from './store-file'

export type Connect = (
  settings: ClusterSettings,
  password: string | undefined,
  listener: ConnectionListener,
) => Promise<Connection>

const connectLazily: Connect = async (...args) => (await import('../cluster/connection')).connectToCluster(...args)

/** Where a password goes, and who else could read it on the way. */
function destinationOf({ name, contactPoints, user, tls, caFile }: ClusterSettings): string {
  return JSON.stringify([name, [...contactPoints].sort(), user, tls, caFile])
}

/** The saved connections and their passwords. Only a real keyring's output is ever stored. */
export class SavedClusters {
  /** The passwords that are not kept, by destination. */
  private readonly held: Map<string, string> = new Map()

  constructor(
    private readonly store: ClusterStore,
    private readonly keyring: Keyring | undefined,
    private readonly connect: Connect = connectLazily,
  ) {}

  list(): SavedCluster[] {
    return this.store.all().map(({ settings, sealed, usedAt }: StoredCluster) => ({
      settings,
      usedAt,
      password: sealed ? 'kept' : this.held.has(destinationOf(settings)) ? 'held' : 'none',
    }))
  }

  async canKeepPasswords(): Promise<boolean> {
    return (await this.keyring?.isReal().catch(() => false)) ?? false
  }

  async save({ password: typed, keepPassword, replace, ...login }: ClusterLogin, signal: AbortSignal): Promise<void> {
    const { data: settings, error } = clusterSettingsShape.safeParse(login.settings)
    if (!settings) throw misconfigured(error.issues[0].message)
    if (!replace && this.store.find(settings.name)) {
      throw new SibylError(
        'already-exists',
        `A connection named ${settings.name} is saved already. Choose another name`,
      )
    }
    const password = settings.user === undefined ? undefined : (typed ?? (await this.passwordFor(settings)))
    const sealed = keepPassword && password !== undefined ? await this.seal(password) : null
    await (await this.connect(settings, password, UNHEARD)).close()
    if (signal.aborted) throw cancelled()
    this.store.save({ settings, sealed, usedAt: Date.now() })
    if (password === undefined || sealed) this.held.delete(destinationOf(settings))
    else this.held.set(destinationOf(settings), password)
  }

  forget(name: string): void {
    const { settings } = this.named(name)
    this.held.delete(destinationOf(settings))
    this.store.forget(settings)
  }

  /** Drops the passwords that are held in memory, but for one connection's. */
  release(except?: string): void {
    const spared = except === undefined ? undefined : this.store.find(except)
    for (const destination of this.held.keys()) {
      if (!spared || destination !== destinationOf(spared.settings)) this.held.delete(destination)
    }
  }

  settingsOf(name: string): ClusterSettings {
    return this.named(name).settings
  }

  /** Fails with the code `unauthorized` where one is needed and not known. */
  async passwordFor(settings: ClusterSettings): Promise<string | undefined> {
    if (settings.user === undefined) return undefined
    const destination = destinationOf(settings)
    const stored = this.store.find(settings.name)
    const ask = (why: string): SibylError =>
      new SibylError('unauthorized', `${why}Enter the password of ${settings.user} for ${settings.name}`)
    if (this.held.has(destination)) return this.held.get(destination)
    if (!stored?.sealed || !this.keyring) throw ask('')
    if (destinationOf(stored.settings) !== destination) throw ask('The kept password is for other settings. ')
    const { password, isStale } = await this.keyring.open(stored.sealed).catch(() => {
      throw ask("The system's keyring did not give up the kept password. ")
    })
    if (isStale && (await this.canKeepPasswords())) {
      const sealed = await this.seal(password)
      tryToKeep(() => this.store.save({ ...stored, sealed }))
    }
    return password
  }

  /** Once they have worked, the settings are the saved ones. */
  async open(settings: ClusterSettings, listener: ConnectionListener): Promise<Connection> {
    const connection = await this.connect(settings, await this.passwordFor(settings), listener)
    const stored = this.store.find(settings.name)
    if (stored && destinationOf(stored.settings) === destinationOf(settings)) {
      tryToKeep(() => this.store.save({ ...stored, settings, usedAt: Date.now() }))
    }
    return {
      get state(): Connection['state'] {
        return { ...connection.state, cluster: settings }
      },
      runScript: (...args) => connection.runScript(...args),
      ask: (...args) => connection.ask(...args),
      close: () => connection.close(),
    }
  }

  private async seal(password: string): Promise<Buffer> {
    if (this.keyring && (await this.canKeepPasswords())) return this.keyring.seal(password)
    throw invalid('There is no keyring here, so the password cannot be kept')
  }

  private named(name: string): StoredCluster {
    const stored = this.store.find(name)
    if (!stored) throw invalid(`There is no saved connection named ${name} any more`)
    return stored
  }
}
