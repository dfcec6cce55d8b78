import { defineStore } from 'pinia'
import { computed, ref, shallowRef, type ComputedRef, type Ref } from 'vue'
import { toErrorData, type ErrorData } from '../../src-engine/errors'
import { DEFAULT_CLUSTER } from '../../src-engine/plan'
import type {
  Capability,
  ConnectionState,
  OpenedConnection,
  Preferences,
  Workspace,
} from '../../src-main/workbench/api'
import { api, onEngineFailure, onHostEvent, whenHostGone } from '../host'

interface SessionStore {
  /** `stopped` and `replaced` are final: the host has gone, or serves another tab. */
  phase: Ref<'starting' | 'ready' | 'stopped' | 'replaced'>
  nativeDialogs: Ref<boolean>
  preferences: Ref<Preferences>
  readonly dark: ComputedRef<boolean>
  connection: Ref<ConnectionState | undefined>
  /** The tabs as they were when the connection opened. */
  savedWorkspace: Ref<Workspace>
  /** What is being opened or closed, as a sentence. */
  busy: Ref<string | undefined>
  /** Why nothing is open. */
  openError: Ref<ErrorData | undefined>
  /** Damage that has been met in the directory that is open, or that failed to open. */
  damage: Ref<{ readonly path: string; readonly message: string } | undefined>
  /** What was opened last, or was to be. */
  kind: Ref<'directory' | 'cluster'>
  /** A fault that belongs to no statement. It stays until dismissed. */
  notice: Ref<string | undefined>
  /** The CQL files that Sibyl was asked to open, and that wait for a directory. */
  waitingScripts: Ref<readonly string[]>
  /** The folder of Cassandra's that the user has asked to open, while its preview is shown. */
  cassandraFolder: Ref<string | undefined>
  start(): Promise<void>
  openDirectory(path: string, create: boolean): Promise<void>
  openSample(): Promise<void>
  openCluster(name: string): Promise<void>
  setReadOnly(readOnly: boolean): Promise<void>
  /** Why the open connection cannot do something, in whole sentences. Undefined if it can. */
  lacks(capability: Capability | undefined): string | undefined
  close(): Promise<void>
  prefer(change: Partial<Preferences>): void
  report(error: unknown): void
}

/** The host, its open connection and the user's preferences. */
export const useSessionStore = defineStore('session', (): SessionStore => {
  const phase: SessionStore['phase'] = ref('starting')
  const nativeDialogs = ref(false)
  const preferences = shallowRef<Preferences>({
    theme: 'system',
    sidebarWidth: 0,
    editorShare: 0,
    editorShareOverPlans: 0,
    operatorsAs: 'tree',
    cluster: DEFAULT_CLUSTER,
  })
  const connection = shallowRef<ConnectionState>()
  const savedWorkspace = shallowRef<Workspace>({ tabs: [] })
  const busy = ref<string>()
  const openError = shallowRef<ErrorData>()
  const damage: SessionStore['damage'] = shallowRef()
  const kind: SessionStore['kind'] = ref('directory')
  const notice = ref<string>()
  const waitingScripts = shallowRef<readonly string[]>([])
  const cassandraFolder = ref<string>()

  const darkQuery = matchMedia('(prefers-color-scheme: dark)')
  const systemDark = ref(darkQuery.matches)
  darkQuery.addEventListener('change', () => (systemDark.value = darkQuery.matches))
  const dark = computed(() =>
    preferences.value.theme === 'system' ? systemDark.value : preferences.value.theme === 'dark',
  )

  function noteDamage(path: string | undefined, error: ErrorData | undefined): void {
    if (path !== undefined && error?.code === 'corrupt' && kind.value === 'directory')
      damage.value = { path, message: error.message }
  }

  onEngineFailure((error) => noteDamage(connection.value?.location, error))
  void whenHostGone.then(() => (phase.value = 'stopped'))
  onHostEvent((event) => {
    if (event.kind === 'replaced') phase.value = 'replaced'
    if (event.kind === 'script-requested') waitingScripts.value = [...waitingScripts.value, event.path]
    if (event.kind === 'schema-changed') {
      connection.value &&= { ...connection.value, schema: event.schema, omitted: event.omitted }
    }
    if (event.kind === 'connection-restored') {
      const now = connection.value?.cluster
        ? 'The cluster is connected again.'
        : 'The directory is open again, with every write that was acknowledged.'
      notice.value = `${event.cause}. ${now}`
    }
    if (event.kind === 'warned') notice.value = event.warning
    if (event.kind === 'connection-lost') {
      noteDamage(connection.value?.location, event.error)
      connection.value = undefined
      openError.value = event.error
    }
  })

  function adopt(opened: OpenedConnection | undefined): void {
    savedWorkspace.value = opened?.workspace ?? { tabs: [] }
    connection.value = opened?.connection
    if (opened) kind.value = opened.connection.cluster ? 'cluster' : 'directory'
  }

  async function start(): Promise<void> {
    const state = await api.start()
    nativeDialogs.value = state.nativeDialogs
    preferences.value = state.preferences
    openError.value = state.launchError
    noteDamage(state.launchPath, state.launchError)
    waitingScripts.value = [...state.scripts, ...waitingScripts.value]
    cassandraFolder.value = state.cassandraFolder
    adopt(state.opened)
    phase.value = 'ready'
  }

  async function change(
    activity: string,
    work: () => Promise<OpenedConnection | undefined>,
    opening: SessionStore['kind']['value'] = 'directory',
  ): Promise<void> {
    kind.value = opening
    busy.value = activity
    openError.value = notice.value = damage.value = undefined
    adopt(undefined)
    try {
      adopt(await work())
    } catch (error) {
      openError.value = toErrorData(error)
    }
    busy.value = undefined
  }

  function report(error: unknown): void {
    notice.value = toErrorData(error).message
  }

  return {
    phase,
    nativeDialogs,
    preferences,
    dark,
    connection,
    savedWorkspace,
    busy,
    openError,
    damage,
    kind,
    notice,
    waitingScripts,
    cassandraFolder,
    start,
    report,
    openDirectory: async (path, create): Promise<void> => {
      await change(`Opening ${path}…`, () => api.openDirectory({ path, create }))
      noteDamage(path, openError.value)
    },
    openSample: () => change('Opening the sample…', () => api.openSample()),
    openCluster: (name) => change(`Connecting to ${name}…`, () => api.openCluster(name), 'cluster'),
    setReadOnly: async (readOnly): Promise<void> => {
      const state = await api.setReadOnly(readOnly)
      if (connection.value?.location === state.location) connection.value = state
    },
    lacks: (capability): string | undefined => {
      const able = connection.value?.capabilities
      return capability && able && !able[capability] ? `${able.reasons[capability]}.` : undefined
    },
    close: () => change('Closing…', () => api.closeConnection().then(() => undefined)),
    prefer: (changed): void => {
      preferences.value = { ...preferences.value, ...changed }
      api.savePreferences(preferences.value).catch(report)
    },
  }
})
