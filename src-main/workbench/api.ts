import type { ErrorData } from '../../src-engine/errors'
import type { Schema } from '../../src-engine/schema'
import type {
  Outcome,
  PageRequest,
  ScriptEnd,
  ScriptRequest,
  ScriptUpdate,
  TimedPage,
} from '../../src-engine/threads/directory-protocol'

export type { Progress, ResultColumn, SpelledRow, WorkCounters } from '../../src-engine/query/api'
export type {
  Outcome,
  PageRequest,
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
  /** Whether `chooseFolder` works. Where it does not, the screens draw a chooser from `listFolders`. */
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

  /** Closes the connection that was open before. */
  openDirectory(request: { readonly path: string; readonly create: boolean }): Promise<OpenedConnection>
  openSample(): Promise<OpenedConnection>
  closeConnection(): Promise<void>
  saveWorkspace(request: { readonly location: string; readonly workspace: Workspace }): Promise<void>

  /** Results arrive before this resolves, as `script-updated` events. `task` is a name of the caller's choice. */
  runScript(request: ScriptRequest & { readonly task: string }): Promise<ScriptEnd>
  fetchPage(request: PageRequest & { readonly task: string }): Promise<TimedPage>
  cancel(task: string): Promise<void>

  /** The open connection's history, newest first: the entries that contain every word, in any letter case. */
  searchHistory(words: string): Promise<HistoryEntry[]>
  historyText(id: number): Promise<string>
  clearHistory(): Promise<void>
}

export type WorkbenchEvent =
  | { readonly kind: 'script-updated'; readonly task: string; readonly update: ScriptUpdate }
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
