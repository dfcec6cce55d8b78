import { existsSync } from 'node:fs'
import { mkdtemp, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import badIndex from '../../resources/sample/bad-index.cql?raw'
import badRange from '../../resources/sample/bad-range.cql?raw'
import intersection from '../../resources/sample/intersection.cql?raw'
import script from '../../resources/sample/nursery.cql?raw'
import prefixSearch from '../../resources/sample/prefix-search.cql?raw'
import stemmedSearch from '../../resources/sample/stemmed-search.cql?raw'
import { fromErrorData } from '../../src-engine/errors'
import { nodeFileSystem } from '../../src-engine/storage/file-system'
import { onceReleased } from '../../src-engine/storage/windows-files'
import type { SavedTab, Workspace } from './api'
import { connectToDirectory } from './directory-connection'

function consoleTab(id: string, title: string, text: string): SavedTab {
  return { id, title, subject: { screen: 'console' }, state: { text, keyspace: 'nursery' } }
}

const SAMPLE_TABS: readonly SavedTab[] = [
  consoleTab('sample-prefix', 'Prefix search', prefixSearch),
  consoleTab('sample-stemmed', 'Stemmed search', stemmedSearch),
  consoleTab('sample-intersection', 'Intersection', intersection),
  consoleTab('sample-bad-index', 'A bad index', badIndex),
  consoleTab('sample-bad-range', 'A wide range', badRange),
]

function ignore(): void {}

/** Gives the sample's directory. It is built under another name, so a sample that exists is whole. */
export async function ensureSample(home: string): Promise<string> {
  const path = join(home, 'sample')
  if (existsSync(path)) return path
  nodeFileSystem.makeDirectory(home, 'private')
  const draft = await mkdtemp(`${path}-draft-`)
  try {
    const connection = await connectToDirectory(draft, true, { schemaChanged: ignore, reopened: ignore, lost: ignore })
    const { error } = await connection
      .runScript({ text: script, pageSize: 1 }, new AbortController().signal, ignore)
      .finally(() => connection.close())
    if (error) throw fromErrorData(error)
    await onceReleased(() => rename(draft, path))
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 3 })
  }
  return path
}

/** Brings back the ready queries that were closed, and leaves the other tabs as they are. */
export function withSampleTabs(workspace: Workspace): Workspace {
  const missing = SAMPLE_TABS.filter(({ id }) => !workspace.tabs.some((tab: SavedTab) => tab.id === id))
  return { ...workspace, tabs: [...missing, ...workspace.tabs] }
}
