import { z } from 'zod'
import { invalid } from '../../src-engine/errors'
import type { Preferences, WorkbenchApi, Workspace } from './api'
import { FOLDER_PURPOSES, type FolderPurpose } from './folder-purposes'
import { ENGINE_SHAPES } from './shapes'
import { copyOrder, login } from './shapes/cluster'
import { cluster, keyspace, pageSize, path } from './shapes/common'

const task = z.string().min(1).max(100)
const spelling = z.enum(['text', 'hex']).optional()
const extensions = z.array(z.string().regex(/^\w+$/))
const fileRequest = z.strictObject({
  purpose: z.enum(['open', 'save']),
  title: z.string(),
  extensions,
  name: z
    .string()
    .regex(/^[^\\/\0]*$/)
    .optional(),
})
const fileToSave = z.strictObject({
  name: z.string().regex(/^\w[\w-]{0,99}$/),
  extension: z.enum(['json', 'txt', 'svg', 'png', 'html']),
  base64: z.base64(),
})

const preferencesShape = z.strictObject({
  theme: z.enum(['system', 'light', 'dark']),
  sidebarWidth: z.number().positive(),
  editorShare: z.number().min(0).max(1),
  editorShareOverPlans: z.number().min(0).max(1),
  operatorsAs: z.enum(['tree', 'table']),
  cluster,
})

/** A preference that is not saved takes its default. */
export const savedPreferencesShape: z.ZodType<Partial<Preferences>> = preferencesShape.partial()

export const workspaceShape: z.ZodType<Workspace> = z.strictObject({
  tabs: z.array(
    z.strictObject({
      id: z.string(),
      title: z.string(),
      subject: z.object({ screen: z.string() }).catchall(z.string().optional()),
      state: z.unknown().optional(),
      unsaved: z.string().optional(),
    }),
  ),
  activeTab: z.string().optional(),
})

const SHAPES: { readonly [Method in Exclude<keyof WorkbenchApi, 'ask'>]: z.ZodType<Parameters<WorkbenchApi[Method]>> } =
  {
    start: z.tuple([]),
    savePreferences: z.tuple([preferencesShape]),
    recentDirectories: z.tuple([]),
    forgetDirectory: z.tuple([path]),
    chooseFolder: z.tuple([z.enum(Object.keys(FOLDER_PURPOSES) as FolderPurpose[])]),
    listFolders: z.tuple([z.strictObject({ path: path.optional(), extensions: extensions.optional() })]),
    locateFile: z.tuple([z.strictObject({ folder: path, name: path })]),
    chooseFile: z.tuple([fileRequest]),
    readTextFile: z.tuple([path]),
    writeTextFile: z.tuple([z.strictObject({ path, text: z.string() })]),
    upload: z.tuple([
      z.strictObject({ id: z.uuid(), folders: z.array(path).optional(), name: path, base64: z.string() }),
    ]),
    offerCommands: z.tuple([z.array(z.string())]),
    noteRunning: z.tuple([z.array(z.string())]),
    saveFile: z.tuple([fileToSave]),
    openDirectory: z.tuple([z.strictObject({ path, create: z.boolean() })]),
    isCassandraFolder: z.tuple([path]),
    previewCassandraFiles: z.tuple([task, ENGINE_SHAPES.previewSSTables]),
    proposeDirectory: z.tuple([path]),
    placeDirectory: z.tuple([z.strictObject({ path, outside: z.array(path) })]),
    openSample: z.tuple([]),
    savedClusters: z.tuple([]),
    canKeepPasswords: z.tuple([]),
    saveCluster: z.tuple([task, login]),
    forgetCluster: z.tuple([z.string()]),
    openCluster: z.tuple([z.string()]),
    setReadOnly: z.tuple([z.boolean()]),
    previewCopy: z.tuple([task, copyOrder]),
    runCopy: z.tuple([task, copyOrder]),
    checkDirectory: z.tuple([task, z.strictObject({ path })]),
    salvageDirectory: z.tuple([task, z.strictObject({ path, to: path })]),
    snapshotDirectory: z.tuple([task, z.strictObject({ path, to: path })]),
    restoreSnapshot: z.tuple([task, z.strictObject({ snapshot: path, path, replace: z.boolean() })]),
    closeConnection: z.tuple([]),
    saveWorkspace: z.tuple([z.strictObject({ location: path, workspace: workspaceShape })]),
    runScript: z.tuple([
      z.strictObject({ task, text: z.string(), keyspace, pageSize, spelling, cluster: cluster.optional() }),
    ]),
    cancel: z.tuple([task]),
    serving: z.tuple([]),
    startServing: z.tuple([z.int().min(0).max(65535)]),
    stopServing: z.tuple([]),
    searchHistory: z.tuple([z.string()]),
    historyText: z.tuple([z.int()]),
    clearHistory: z.tuple([]),
    searchSavedQueries: z.tuple([z.string()]),
    savedQueryText: z.tuple([z.string()]),
    saveQuery: z.tuple([z.strictObject({ name: z.string().trim().min(1), text: z.string(), keyspace })]),
    deleteSavedQuery: z.tuple([z.string()]),
    keptPlans: z.tuple([z.string()]),
    keepPlans: z.tuple([z.strictObject({ tab: z.string(), plans: z.string() })]),
  }

function own<T>(table: Readonly<Record<string, T>>, name: unknown): T {
  if (typeof name === 'string' && Object.hasOwn(table, name)) return table[name]
  throw invalid(`The workbench has no method ${JSON.stringify(name)}`)
}

export function shapeOf(method: unknown, args: unknown): z.ZodType<unknown[]> {
  if (method !== 'ask') return own<z.ZodType<unknown[]>>(SHAPES, method)
  return z.tuple([task, z.string(), own<z.ZodType>(ENGINE_SHAPES, Array.isArray(args) ? args[1] : undefined)])
}

/** Calls a method of the API for a transport, which vouches for neither the name nor the arguments. */
export function callChecked(api: WorkbenchApi, method: unknown, args: unknown): Promise<unknown> {
  const parsed = shapeOf(method, args).safeParse(args)
  const name = method as keyof WorkbenchApi
  if (!parsed.success) throw invalid(`Wrong arguments for ${name}: ${z.prettifyError(parsed.error)}`)
  return Reflect.apply(api[name], api, parsed.data) as Promise<unknown>
}
