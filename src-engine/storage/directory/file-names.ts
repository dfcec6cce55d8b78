import { join } from 'node:path'

export const MANIFEST = 'sibyl.manifest'
export const NEW_MANIFEST = 'sibyl.manifest.new'
export const LOCK = 'sibyl.lock'
export const SETTINGS = 'sibyl.yaml'
export const LOG_FOLDER = 'commitlog'
export const TABLE_FOLDER = 'sstables'
export const SNAPSHOT_FOLDER = 'sibyl.snapshots'

/** The files of all tables share one sequence of numbers. Log segments are numbered by their first frame. */
export type FileKind = 'data' | 'index' | 'overlap' | 'log'

export interface NumberedFile {
  readonly kind: FileKind
  readonly number: number
}

export function pathOf(directory: string, { kind, number }: NumberedFile): string {
  return join(directory, kind === 'log' ? LOG_FOLDER : TABLE_FOLDER, `${String(number).padStart(8, '0')}.${kind}`)
}

/** Undefined for a name that Sibyl would not give. */
export function parseFileName(name: string): NumberedFile | undefined {
  const match = /^(\d{8,15})\.(data|index|overlap|log)$/.exec(name)
  return match ? { kind: match[2] as FileKind, number: Number(match[1]) } : undefined
}
