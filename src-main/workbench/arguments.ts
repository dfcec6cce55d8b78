import { z } from 'zod'
import { invalid } from '../../src-engine/errors'
import { LARGEST_CLUSTER } from '../../src-engine/plan'
import type { Preferences, WorkbenchApi, Workspace } from './api'

const MAX_PAGE_SIZE = 10_000

const path = z
  .string()
  .min(1)
  .refine((text: string) => !text.includes('\0'), 'A path cannot contain a NUL character')
const task = z.string().min(1).max(100)
const keyspace = z.string().optional()
const pageSize = z.int().min(1).max(MAX_PAGE_SIZE)
const cluster = z.strictObject({
  nodes: z.int().min(1).max(LARGEST_CLUSTER.nodes),
  tokensPerNode: z.int().min(1).max(LARGEST_CLUSTER.tokensPerNode),
})
const planSubject = z.strictObject({ task, cql: z.string(), keyspace, cluster })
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
  tabs: z.array(z.strictObject({ id: z.string(), title: z.string(), text: z.string(), keyspace })),
  activeTab: z.string().optional(),
})

const SHAPES: { readonly [Method in keyof WorkbenchApi]: z.ZodType<Parameters<WorkbenchApi[Method]>> } = {
  start: z.tuple([]),
  savePreferences: z.tuple([preferencesShape]),
  recentDirectories: z.tuple([]),
  forgetDirectory: z.tuple([path]),
  chooseFolder: z.tuple([z.enum(['open', 'create'])]),
  listFolders: z.tuple([z.strictObject({ path: path.optional() })]),
  saveFile: z.tuple([fileToSave]),
  openDirectory: z.tuple([z.strictObject({ path, create: z.boolean() })]),
  openSample: z.tuple([]),
  closeConnection: z.tuple([]),
  saveWorkspace: z.tuple([z.strictObject({ location: path, workspace: workspaceShape })]),
  runScript: z.tuple([z.strictObject({ task, text: z.string(), keyspace, pageSize, cluster: cluster.optional() })]),
  fetchPage: z.tuple([z.strictObject({ task, cql: z.string(), keyspace, pagingState: z.string(), pageSize })]),
  explain: z.tuple([planSubject.extend({ analyze: z.boolean(), plan: z.string().optional() })]),
  alternatives: z.tuple([planSubject]),
  tryAlternatives: z.tuple([planSubject]),
  applyAlternative: z.tuple([planSubject.extend({ id: z.string() })]),
  cancel: z.tuple([task]),
  searchHistory: z.tuple([z.string()]),
  historyText: z.tuple([z.int()]),
  clearHistory: z.tuple([]),
}

/** Calls a method of the API for a transport, which vouches for neither the name nor the arguments. */
export function callChecked(api: WorkbenchApi, method: unknown, args: unknown): Promise<unknown> {
  if (typeof method !== 'string' || !Object.hasOwn(SHAPES, method)) {
    throw invalid(`The workbench has no method ${JSON.stringify(method)}`)
  }
  const name = method as keyof WorkbenchApi
  const parsed = SHAPES[name].safeParse(args)
  if (!parsed.success) throw invalid(`Wrong arguments for ${name}: ${z.prettifyError(parsed.error)}`)
  return Reflect.apply(api[name], api, parsed.data) as Promise<unknown>
}
