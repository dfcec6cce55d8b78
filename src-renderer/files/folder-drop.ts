import { onActivated, onDeactivated, onScopeDispose } from 'vue'
import { cancelled, invalid } from '../../src-engine/errors'
import { countOf } from '../../src-engine/plan'
import { droppedFilePath, parentOf, type Task } from '../common'

type Taker = (path: string) => unknown

interface FoundFile {
  readonly file: File
  /** From the dropped folder itself down. */
  readonly folders: readonly string[]
}

let takers: readonly Taker[] = []

/** Takes the folders that are dropped on the window, while the component is the one that was shown last. */
export function useFolderDrop(take: Taker): void {
  const withdraw = (): void => void (takers = takers.filter((other) => other !== take))
  const offer = (): void => void (withdraw(), (takers = [take, ...takers]))
  offer()
  onActivated(offer)
  onDeactivated(withdraw)
  onScopeDispose(withdraw)
}

export function deliverFolder(path: string): unknown {
  return takers.at(0)?.(path)
}

async function* filesIn(folder: FileSystemDirectoryEntry, above: readonly string[]): AsyncGenerator<FoundFile> {
  const [reader, folders] = [folder.createReader(), [...above, folder.name]]
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (entries.length === 0) return
    for (const entry of entries) {
      if (entry.isDirectory) yield* filesIn(entry as FileSystemDirectoryEntry, folders)
      else
        yield {
          folders,
          file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
        }
    }
  }
}

/**
 * For a page that is not told a dropped folder's path: gives that of a copy on the host. Only Cassandra's files are
 * copied, as changes to a copy of a data directory would be lost.
 */
export async function copyDroppedFolder(folder: FileSystemDirectoryEntry, task: Task): Promise<string> {
  const report = (activity: string, fraction?: number): void => {
    if (task.cancelling) throw cancelled()
    task.progress = { activity, fraction }
  }
  const found: FoundFile[] = []
  for await (const one of filesIn(folder, [])) report(`Listing ${countOf(found.push(one), 'file')}…`)
  if (!found.some(({ file }) => file.name.endsWith('-Data.db'))) {
    throw invalid(
      `${folder.name} holds no SSTables of Cassandra's. To open a Sibyl directory here, use "Open a directory".`,
    )
  }
  const [id, bytes] = [crypto.randomUUID(), found.reduce((sum, { file }) => sum + file.size, 1)]
  let [done, root] = [0, '']
  for (const { file, folders } of found) {
    const progress = (share: number): void => report(`Copying ${file.name}…`, (done + share * file.size) / bytes)
    root = folders.reduce(parentOf, await droppedFilePath(file, progress, { id, folders }))
    done += file.size
  }
  return root.slice(0, -1)
}
