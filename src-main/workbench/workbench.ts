import { resolve } from 'node:path'
import { SibylError, toErrorData, type ErrorData } from '../../src-engine/errors'
import type { OpenedConnection, Outcome, Preferences, StartState, WorkbenchApi, WorkbenchEvent } from './api'
import { callChecked } from './arguments'
import { cassandraFolderCalls, isCassandraFolder } from './cassandra-folders'
import { clusterCalls } from './cluster-calls'
import type { Connection } from './connection'
import type { WorkbenchContext } from './context'
import { CurrentConnection } from './current-connection'
import { fileCalls, type HostDialogs } from './file-calls'
import type { Keyring } from './keyring'
import { logFault, type Log } from './log'
import type { MenuCommandId } from './menu-commands'
import { preferencesIn } from './preferences'
import { recoveryCalls } from './recovery-calls'
import { RunningTasks } from './running-tasks'
import { ensureSample, withSampleTabs } from './sample'
import { SavedClusters } from './saved-clusters'
import { isScriptPath } from './script-path'
import { servingCalls } from './serving-calls'
import { storeCalls } from './store-calls'
import { taskCalls } from './task-calls'
import { Uploads } from './uploads'
import { UserStore } from './user-store'

export interface WorkbenchOptions extends HostDialogs {
  readonly home: string
  readonly log?: Log
  /** Without one, no password is kept. */
  readonly keyring?: Keyring
  /** Enables these items of the host's menu, and no others. */
  readonly offerCommands?: (ids: readonly string[]) => void
}

/** One set of screens, as a transport sees it. */
export interface Attachment {
  /** Checks the name and the arguments, and never rejects. */
  call(method: unknown, args: unknown): Promise<Outcome<unknown>>
  /** Cancels the screens' statements, which nobody could watch or stop any more. */
  detach(): void
}

/** The state behind the screens, the same in every host. It serves one set of screens and one connection at a time. */
export class Workbench {
  readonly store: UserStore
  private readonly context: WorkbenchContext
  private readonly current: CurrentConnection
  private readonly api: WorkbenchApi
  private readonly uploads: Uploads = new Uploads()
  /** The CQL files that were asked for before any screens had started. */
  private readonly scripts: string[] = []
  private cassandraFolder: string | undefined
  private notify: ((event: WorkbenchEvent) => void) | undefined
  /** Whether screens have been told what is open. */
  private started: boolean = false
  private closed: boolean = false

  constructor(private readonly options: WorkbenchOptions) {
    const store = (this.store = UserStore.open(options.home))
    const notify = (event: WorkbenchEvent): void => this.notify?.(event)
    const tasks = new RunningTasks((task, progress) => notify({ kind: 'progressed', task, progress }))
    const clusters = new SavedClusters(store.clusters, options.keyring)
    this.context = { store, clusters, tasks, notify, log: options.log }
    this.current = new CurrentConnection(this.context)
    this.api = this.calls()
  }

  get preferences(): Preferences {
    return preferencesIn(this.store)
  }

  /** The titles of the tabs that are running something. */
  get running(): readonly string[] {
    return this.context.tasks.titles
  }

  /** Opens what the command line names, and makes an absent directory. The screens are told of a failure too. */
  async launch(path: string): Promise<ErrorData | undefined> {
    if (isCassandraFolder(path)) return void (this.cassandraFolder = resolve(path))
    return isScriptPath(path) ? void this.scripts.push(resolve(path)) : this.current.launch(path)
  }

  /** As `launch`, but screens that have started decide, since they may have work running. */
  requestOpen(path: string): void {
    if (this.started) this.notify?.({ kind: isScriptPath(path) ? 'script-requested' : 'open-requested', path })
    else void this.launch(path)
  }

  /** Has the screens do what a menu item says. */
  command(id: MenuCommandId): void {
    this.notify?.({ kind: 'command', id })
  }

  /** The screens that were attached before are told so and refused, or each would overwrite the other's tabs. */
  attach(notify: (event: WorkbenchEvent) => void): Attachment {
    this.notify?.({ kind: 'replaced' })
    void this.context.tasks.cancelAll()
    this.notify = notify
    return {
      call: async (method, args): Promise<Outcome<unknown>> => {
        try {
          if (this.closed || this.notify !== notify) throw new SibylError('closed', 'This workbench is closed')
          return { value: await callChecked(this.api, method, args) }
        } catch (error) {
          const data = toErrorData(error)
          logFault(this.options.log, String(method), data)
          return { error: data }
        }
      },
      detach: (): void => {
        if (this.notify !== notify) return
        this.notify = undefined
        void this.context.tasks.cancelAll()
      },
    }
  }

  async close(): Promise<void> {
    this.closed = true
    await this.current.close().finally(() => {
      this.store.close()
      return this.uploads.remove()
    })
  }

  private calls(): WorkbenchApi {
    const { options, store, context, current } = this
    const connected = (): Connection => current.get()
    return {
      start: () => this.start(),
      offerCommands: async (ids) => options.offerCommands?.(ids),
      openDirectory: ({ path, create }) => current.openDirectory(path, create),
      openSample: async (): Promise<OpenedConnection> => {
        const { connection, workspace } = await current.openDirectory(() => ensureSample(options.home), false)
        return { connection, workspace: withSampleTabs(workspace) }
      },
      closeConnection: () => current.close(),
      ...fileCalls(options, this.uploads),
      ...cassandraFolderCalls(context.tasks),
      ...storeCalls(store, () => connected().state.location),
      ...taskCalls(context, connected),
      ...clusterCalls(context, current),
      ...recoveryCalls(this.context, this.current),
      ...servingCalls(connected),
    }
  }

  private async start(): Promise<StartState> {
    this.started = true
    const settled = await this.current.settled()
    const nativeDialogs = this.options.chooseFolder !== undefined
    const { cassandraFolder, preferences } = this
    this.cassandraFolder = undefined
    return { ...settled, nativeDialogs, preferences, cassandraFolder, scripts: this.scripts.splice(0) }
  }
}
