import type { ErrorData } from '../../src-engine/errors'
import type { ClusterSize } from '../../src-engine/plan'
import type { Progress } from '../../src-engine/query/api'
import type { EngineAnswer, EngineCall, EngineRequest } from '../../src-engine/query/calls/api'
import type { RecoveryApi } from '../../src-engine/query/calls/recovery-api'
import type { SSTablesPlan, SSTablesRequest } from '../../src-engine/query/calls/sstables-api'
import type { Schema } from '../../src-engine/schema'
import type {
  Outcome,
  ScriptEnd,
  ScriptRequest,
  ScriptUpdate,
  Serving,
} from '../../src-engine/threads/directory-protocol'
import type { ClusterApi, ClusterSettings } from './cluster-api'
import type { FolderPurpose } from './folder-purposes'
import type { MenuCommandId } from './menu-commands'

export type { Progress, ResultColumn, SpelledRow, WorkCounters } from '../../src-engine/query/api'
export type {
  Outcome,
  ScriptEnd,
  ScriptRequest,
  ScriptUpdate,
  Serving,
  TimedStep,
} from '../../src-engine/threads/directory-protocol'

interface Abilities {
  /** Whether a running statement can be stopped. */
  readonly cancel: boolean
  /** Whether results say how much was read. */
  readonly workCounters: boolean
  /** Whether COPY FROM and the import screen read files of this machine. */
  readonly copyFromFile: boolean
  /** Whether statements can be explained. */
  readonly explain: boolean
  /** Whether rows and the schema can be changed. */
  readonly write: boolean
  /** Whether there are files to look at and to work on: the storage view, an index's terms, flush, compact, rebuild. */
  readonly storage: boolean
  /** Whether other ways to serve a query can be listed, tried and applied. */
  readonly alternatives: boolean
  /** Whether a query can be made to take a plan that was not chosen. */
  readonly forcePlan: boolean
  /** Whether EXPLAIN ANALYZE gives a cluster's trace, in place of each operator's work. */
  readonly trace: boolean
}

export type Capability = keyof Abilities

/** What a connection can do. The screens show what it lacks as unavailable. */
export interface Capabilities extends Abilities {
  /** A sentence or two, without the last full stop, for each that is false. */
  readonly reasons: Readonly<Partial<Record<Capability, string>>>
}

/** A part of a cluster's schema that Sibyl's `Schema` lacks. Statements can still use it. */
export interface Omission {
  readonly keyspace: string
  /** `options` are those of a table or a view, which is itself there. */
  readonly kind: 'keyspace' | 'type' | 'table' | 'index' | 'view' | 'function' | 'aggregate' | 'options'
  readonly name: string
  readonly reason: string
}

export interface ConnectionState {
  /** What history and tabs are kept under: for a directory, its absolute path. */
  readonly location: string
  readonly name: string
  readonly capabilities: Capabilities
  readonly schema: Schema
  /** Set for a cluster. It is up to date whenever the listener is told of a schema. */
  readonly omitted?: readonly Omission[]
  /** Set for a saved connection to a cluster. */
  readonly cluster?: ClusterSettings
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
  /** Which screen it shows, and of what. */
  readonly subject: { readonly screen: string } & Readonly<Record<string, string | undefined>>
  /** The screen's own, as plain data. */
  readonly state?: unknown
  /** What closing it would discard, as a sentence. */
  readonly unsaved?: string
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
  /** That directory's absolute path. */
  readonly launchPath?: string
  /** The folder of Cassandra's that Sibyl was asked to open. */
  readonly cassandraFolder?: string
  /** The CQL files that Sibyl was asked to open. */
  readonly scripts: readonly string[]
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

export interface NamedQuery {
  readonly name: string
  readonly text: string
  readonly keyspace?: string
}

export interface SavedQuery extends Omit<NamedQuery, 'text'> {
  /** The start of the text. `savedQueryText` gives all of it. */
  readonly preview: string
  /** Milliseconds since 1970. */
  readonly savedAt: number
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
  /** The names of the files that have one of the extensions asked for. */
  readonly files: readonly string[]
}

export interface FileRequest {
  /** A file to save may be new. The user is asked before one that exists is chosen. */
  readonly purpose: 'open' | 'save'
  readonly title: string
  /** Without dots. The first is added to a name to save that has none. */
  readonly extensions: readonly string[]
  /** The name to suggest, with its extension. */
  readonly name?: string
}

export interface UploadPiece {
  /** The same for all pieces of a file, which come in order. */
  readonly id: string
  /** For a file of a dropped folder, which shares the `id` of the others: the folders that it lies in, outermost first. */
  readonly folders?: readonly string[]
  readonly name: string
  readonly base64: string
}

export type { FolderPurpose }

export type FileExtension = 'json' | 'txt' | 'svg' | 'png' | 'html'

export interface FileToSave {
  /** The name to suggest, without a folder or an extension. */
  readonly name: string
  readonly extension: FileExtension
  readonly base64: string
}

/** Everything that the screens ask of their host. Arguments and results are plain data that JSON can carry. */
export interface WorkbenchApi extends ClusterApi, RecoveryApi {
  start(): Promise<StartState>
  savePreferences(preferences: Preferences): Promise<void>

  recentDirectories(): Promise<RecentDirectory[]>
  forgetDirectory(path: string): Promise<void>
  /** The system's dialog. Gives nothing when the user cancels. */
  chooseFolder(purpose: FolderPurpose): Promise<string | undefined>
  /** The folders inside a folder, which is by default the user's home. */
  listFolders(request: { readonly path?: string; readonly extensions?: readonly string[] }): Promise<FolderListing>
  /** Where a name that was typed in a folder leads. The name may be a whole path. */
  locateFile(request: { readonly folder: string; readonly name: string }): Promise<{ path: string; exists: boolean }>
  /** The system's dialog. Gives nothing when the user cancels. */
  chooseFile(request: FileRequest): Promise<string | undefined>
  /** UTF-8, without its byte order mark. Line ends are kept. */
  readTextFile(path: string): Promise<string>
  /** Replaces the file whole, or leaves it as it was. */
  writeTextFile(file: { readonly path: string; readonly text: string }): Promise<void>
  /** Adds to a copy of a file that the page holds, and gives the copy's path. It lasts until the host stops. */
  upload(piece: UploadPiece): Promise<string>
  /** Says which of the menu's commands can run now. */
  offerCommands(ids: readonly string[]): Promise<void>
  /** Names the tabs that are running something, which quitting would cancel. */
  noteRunning(titles: readonly string[]): Promise<void>
  /** Writes where the user says in the system's dialog, and gives that path. Gives nothing when the user cancels. */
  saveFile(file: FileToSave): Promise<string | undefined>

  /** Closes the connection that was open before. */
  openDirectory(request: { readonly path: string; readonly create: boolean }): Promise<OpenedConnection>
  openSample(): Promise<OpenedConnection>
  closeConnection(): Promise<void>
  saveWorkspace(request: { readonly location: string; readonly workspace: Workspace }): Promise<void>

  isCassandraFolder(path: string): Promise<boolean>
  /** What `previewSSTables` would answer in an empty directory. It needs none to be open. */
  previewCassandraFiles(task: string, request: SSTablesRequest): Promise<SSTablesPlan>
  /** A free place for the directory that a folder of Cassandra's is loaded into. */
  proposeDirectory(source: string): Promise<string>
  /** The location that a directory at a typed path has, or would have. Refuses one within any of `outside`. */
  placeDirectory(request: { readonly path: string; readonly outside: readonly string[] }): Promise<string>

  /** Results arrive before this resolves, as `script-updated` events. `task` is a name of the caller's choice. */
  runScript(request: ScriptRequest & { readonly task: string }): Promise<ScriptEnd>
  /** Its progress arrives as `progressed` events. */
  ask<Call extends EngineCall>(task: string, call: Call, request: EngineRequest<Call>): Promise<EngineAnswer<Call>>
  cancel(task: string): Promise<void>

  /** Gives nothing while drivers cannot connect to the open directory. */
  serving(): Promise<Serving | undefined>
  /** On loopback, until the directory is closed. Port 0 picks a free one. */
  startServing(port: number): Promise<Serving>
  stopServing(): Promise<void>

  /** The open connection's history, newest first: the entries that contain every word, in any letter case. */
  searchHistory(words: string): Promise<HistoryEntry[]>
  historyText(id: number): Promise<string>
  clearHistory(): Promise<void>

  /** The open connection's saved queries, by name: those that have every word in their name or their text. */
  searchSavedQueries(words: string): Promise<SavedQuery[]>
  savedQueryText(name: string): Promise<string>
  /** Takes the place of one that has the same name. */
  saveQuery(query: NamedQuery): Promise<void>
  deleteSavedQuery(name: string): Promise<void>

  /** A console's plans, as JSON. They are kept for as long as the workspace has the tab. */
  keptPlans(tab: string): Promise<string | undefined>
  keepPlans(request: { readonly tab: string; readonly plans: string }): Promise<void>
}

export type WorkbenchEvent =
  | { readonly kind: 'script-updated'; readonly task: string; readonly update: ScriptUpdate }
  | { readonly kind: 'progressed'; readonly task: string; readonly progress: Progress }
  | { readonly kind: 'command'; readonly id: MenuCommandId }
  /** Sibyl was started again, with this directory on its command line. */
  | { readonly kind: 'open-requested'; readonly path: string }
  /** The same, with a CQL file. */
  | { readonly kind: 'script-requested'; readonly path: string }
  | { readonly kind: 'schema-changed'; readonly schema: Schema; readonly omitted?: readonly Omission[] }
  | { readonly kind: 'connection-restored'; readonly cause: string }
  /** Of the directory's background work, while it is served to drivers. */
  | { readonly kind: 'warned'; readonly warning: string }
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
