import type { ErrorData } from '../../src-engine/errors'
import type { Alternative, ClusterSize, Plan, Trial } from '../../src-engine/plan'
import type { Progress } from '../../src-engine/query/api'
import type { Schema } from '../../src-engine/schema'
import type {
  Outcome,
  PageRequest,
  PlanRequest,
  ScriptEnd,
  ScriptRequest,
  ScriptUpdate,
  TimedPage,
} from '../../src-engine/threads/directory-protocol'

export type { Progress, ResultColumn, SpelledRow, WorkCounters } from '../../src-engine/query/api'
export type {
  Outcome,
  PageRequest,
  PlanAnswer,
  PlanCall,
  PlanRequest,
  PlanSubject,
  ScriptEnd,
  ScriptRequest,
  ScriptUpdate,
  TimedPage,
  TimedStep,
} from '../../src-engine/threads/directory-protocol'

/** What a connection can do. The screens offer nothing that it lacks. */
export interface Capabilities {
  /** Whether a running statement can be stopped. */
  readonly cancel: boolean
  /** Whether results say how much was read. */
  readonly workCounters: boolean
  /** Whether COPY reads files of this machine. */
  readonly copyFromFile: boolean
  /** Whether statements can be explained. */
  readonly explain: boolean
}

export interface ConnectionState {
  /** What history and tabs are kept under: for a directory, its absolute path. */
  readonly location: string
  readonly name: string
  readonly capabilities: Capabilities
  readonly schema: Schema
}

export interface RecentDirectory {
  readonly path: string
  readonly name: string
  /** Milliseconds since 1970. */
  readonly openedAt: number
}

export interface Preferences {
  readonly theme: 'system' | 'light' | 'dark'
  /** In pixels. */
  readonly sidebarWidth: number
  /** The editor's part of the console's height, from 0 to 1. */
  readonly editorShare: number
  /** The same while plans are shown. */
  readonly editorShareOverPlans: number
  readonly operatorsAs: 'tree' | 'table'
  /** The cluster that plans model. */
  readonly cluster: ClusterSize
}

export interface SavedTab {
  readonly id: string
  readonly title: string
  readonly text: string
  readonly keyspace?: string
}

export interface Workspace {
  readonly tabs: readonly SavedTab[]
  readonly activeTab?: string
}

export interface OpenedConnection {
  readonly connection: ConnectionState
  readonly workspace: Workspace
}

export interface StartState {
  /** Whether `chooseFolder` and `saveFile` work. Where not, the screens draw a chooser from `listFolders`, and download. */
  readonly nativeDialogs: boolean
  readonly preferences: Preferences
  readonly opened?: OpenedConnection
  /** Why the directory given on the command line is not open. */
  readonly launchError?: ErrorData
}

export interface HistoryEntry {
  readonly id: number
  /** The start of the text. `historyText` gives all of it. */
  readonly preview: string
  readonly keyspace?: string
  /** Milliseconds since 1970. */
  readonly ranAt: number
  readonly milliseconds: number
  readonly status: 'done' | 'failed' | 'cancelled'
}

export interface Folder {
  readonly name: string
  readonly path: string
}

export interface FolderListing {
  readonly path: string
  readonly parent?: string
  readonly separator: string
  readonly folders: readonly Folder[]
}

export type FolderPurpose = 'open' | 'create'

export type FileExtension = 'json' | 'txt' | 'svg' | 'png' | 'html'

export interface FileToSave {
  /** The name to suggest, without a folder or an extension. */
  readonly name: string
  readonly extension: FileExtension
  readonly base64: string
}

/** Everything that the screens ask of their host. Arguments and results are plain data that JSON can carry. */
export interface WorkbenchApi {
  start(): Promise<StartState>
  savePreferences(preferences: Preferences): Promise<void>

  recentDirectories(): Promise<RecentDirectory[]>
  forgetDirectory(path: string): Promise<void>
  /** The system's dialog. Gives nothing when the user cancels. */
  chooseFolder(purpose: FolderPurpose): Promise<string | undefined>
  /** The folders inside a folder, which is by default the user's home. */
  listFolders(request: { readonly path?: string }): Promise<FolderListing>
  /** Writes where the user says in the system's dialog, and gives that path. Gives nothing when the user cancels. */
  saveFile(file: FileToSave): Promise<string | undefined>

  /** Closes the connection that was open before. */
  openDirectory(request: { readonly path: string; readonly create: boolean }): Promise<OpenedConnection>
  openSample(): Promise<OpenedConnection>
  closeConnection(): Promise<void>
  saveWorkspace(request: { readonly location: string; readonly workspace: Workspace }): Promise<void>

  /** Results arrive before this resolves, as `script-updated` events. `task` is a name of the caller's choice. */
  runScript(request: ScriptRequest & { readonly task: string }): Promise<ScriptEnd>
  fetchPage(request: PageRequest & { readonly task: string }): Promise<TimedPage>
  /** These four are the session's calls of the same names. Their progress arrives as `progressed` events. */
  explain(request: PlanRequest<'explain'> & { readonly task: string }): Promise<Plan>
  alternatives(request: PlanRequest<'alternatives'> & { readonly task: string }): Promise<Alternative[]>
  tryAlternatives(request: PlanRequest<'tryAlternatives'> & { readonly task: string }): Promise<Trial[]>
  applyAlternative(request: PlanRequest<'applyAlternative'> & { readonly task: string }): Promise<Alternative>
  cancel(task: string): Promise<void>

  /** The open connection's history, newest first: the entries that contain every word, in any letter case. */
  searchHistory(words: string): Promise<HistoryEntry[]>
  historyText(id: number): Promise<string>
  clearHistory(): Promise<void>
}

export type WorkbenchEvent =
  | { readonly kind: 'script-updated'; readonly task: string; readonly update: ScriptUpdate }
  | { readonly kind: 'progressed'; readonly task: string; readonly progress: Progress }
  | { readonly kind: 'schema-changed'; readonly schema: Schema }
  | { readonly kind: 'connection-restored'; readonly cause: string }
  | { readonly kind: 'connection-lost'; readonly error: ErrorData }
  /** The screens were opened elsewhere, and these ones are no longer served. */
  | { readonly kind: 'replaced' }

/** The host's side of a transport. */
export interface HostCalls {
  call(method: string, args: readonly unknown[]): Promise<Outcome<unknown>>
}

/** The screens' side of a transport. */
export interface ScreenCalls {
  notify(event: WorkbenchEvent): void
}

/**
 * Carries messages both ways, in order, so that a call's events arrive before its result.
 * The desktop's preload script puts one at `window.sibyl`.
 */
export interface Channel {
  post(message: unknown): void
  on(listener: (message: unknown) => void): void
}
