import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

/** An empty folder that is removed when the running test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'sibyl-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export const CREATE_KEYSPACE =
  "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"
export const SASI = "'org.apache.cassandra.index.sasi.SASIIndex'"
export const ANALYZERS = 'org.apache.cassandra.index.sasi.analyzer'
