import { existsSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { invalid } from '../../src-engine/errors'
import { canonicalPath, directoryFault } from '../../src-engine/query/import-sstables/source-guard'
import { findCassandraFile } from '../../src-engine/storage/directory/claim-directory'
import { MANIFEST } from '../../src-engine/storage/directory/file-names'
import { nodeFileSystem } from '../../src-engine/storage/file-system'
import type { WorkbenchApi } from './api'
import { connectToDirectory } from './directory-connection'
import { locateFile } from './folders'
import type { RunningTasks } from './running-tasks'

const UNHEARD = { schemaChanged(): void {}, reopened(): void {}, lost(): void {} }

/** It only lists folders. */
export function isCassandraFolder(path: string): boolean {
  return !existsSync(join(path, MANIFEST)) && findCassandraFile(nodeFileSystem, path) !== undefined
}

function proposeDirectory(source: string): string {
  const name = basename(source)
    .replace(/-[\da-f]{32}$/, '')
    .replace(/[^\p{L}\p{N}_-]+/gu, '-')
  const stem = join(homedir(), `sibyl-${name}`)
  let path = stem
  for (let number = 2; existsSync(path); number++) path = `${stem}-${number}`
  return path
}

function placeDirectory(typed: string, outside: readonly string[]): string {
  const path = canonicalPath(locateFile(homedir(), typed).path)
  const fault = directoryFault(path, outside)
  if (fault) throw invalid(fault)
  return path
}

/** The API's calls for Cassandra's files that have no directory to go into yet. */
export function cassandraFolderCalls(
  tasks: RunningTasks,
): Pick<WorkbenchApi, 'isCassandraFolder' | 'proposeDirectory' | 'placeDirectory' | 'previewCassandraFiles'> {
  return {
    isCassandraFolder: async (path) => isCassandraFolder(path),
    proposeDirectory: async (source) => proposeDirectory(source),
    placeDirectory: async ({ path, outside }) => placeDirectory(path, outside),
    previewCassandraFiles: (task, request) =>
      tasks.run(task, async ({ signal, onProgress }) => {
        const empty = await mkdtemp(join(tmpdir(), 'sibyl-preview-'))
        try {
          const connection = await connectToDirectory(empty, true, UNHEARD)
          return await connection.ask('previewSSTables', request, signal, onProgress).finally(() => connection.close())
        } finally {
          await rm(empty, { recursive: true, force: true, maxRetries: 3 })
        }
      }),
  }
}
