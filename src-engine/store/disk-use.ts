import { damaged } from '../errors'
import { pathOf } from '../storage'
import type { FileKind } from '../storage'
import type { Store } from './store'

export function bytesOfFile({ files, directory }: Store, kind: FileKind, number: number): number {
  const path = pathOf(directory, { kind, number })
  if (files.kindOf(path) !== 'file') throw damaged(path, 'the file is missing')
  const file = files.openToRead(path)
  file.close()
  return file.size
}

/** The size of the files of each table, view and index, by its id. Memtables do not count. */
export function bytesByOwner(store: Store): Map<number, number> {
  const bytes = new Map<number, number>()
  const add = (owner: number, kind: FileKind, number: number): void => {
    bytes.set(owner, (bytes.get(owner) ?? 0) + bytesOfFile(store, kind, number))
  }
  for (const { definition, entry } of store.tables) {
    for (const { data, overlap, indexes } of entry.sstables) {
      add(definition.id, 'data', data)
      if (overlap !== undefined) add(definition.id, 'overlap', overlap)
      for (const [id, number] of Object.entries(indexes)) add(Number(id), 'index', number)
    }
  }
  return bytes
}
