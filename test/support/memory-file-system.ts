import { basename, dirname, sep } from 'node:path'
import type { FileSystem } from '../../src-engine/storage'
import type { Random } from './random.mjs'

interface Inode {
  content: Buffer
  synced: Buffer
}

/** A file system that knows what has been synced, so that it can say what a power cut would leave. */
export class MemoryFileSystem implements FileSystem {
  /** Called before each change, with its name and path. It may throw, to make the change fail. */
  beforeChange: (operation: string, path: string) => void = () => undefined
  openFiles = 0
  private names = new Map<string, Inode>()
  private syncedNames = new Map<string, Inode>()
  private directories = new Set<string>()

  /** All that was synced survives. Of the rest, each name may or may not, and each file keeps some of its new bytes. */
  afterPowerCut(random: Random) {
    const copy = new MemoryFileSystem()
    copy.directories = new Set(this.directories)
    for (const path of new Set([...this.names.keys(), ...this.syncedNames.keys()])) {
      const inode = random.pick([this.names, this.syncedNames]).get(path)
      if (!inode) continue
      let content = inode.synced
      if (!inode.content.equals(inode.synced) && random.chance(0.5)) {
        let same = 0
        while (same < content.length && content[same] === inode.content[same]) same++
        const kept = same + random.integer(0, inode.content.length - same)
        const zeros = Buffer.alloc(random.pick([0, inode.content.length - kept]))
        content = Buffer.concat([inode.content.subarray(0, kept), zeros])
      }
      copy.names.set(path, { content, synced: content })
    }
    copy.syncedNames = new Map(copy.names)
    return copy
  }

  openToRead(path: string) {
    const { content } = this.inode(path)
    this.openFiles++
    return {
      size: content.length,
      read: (position: number, length: number) => Buffer.from(content.subarray(position, position + length)),
      close: () => void this.openFiles--,
    }
  }

  openToWrite(path: string) {
    this.beforeChange('create', path)
    const inode = this.names.get(path) ?? { content: Buffer.alloc(0), synced: Buffer.alloc(0) }
    this.names.set(path, inode)
    this.openFiles++
    return {
      write: (position: number, bytes: Uint8Array) => {
        this.beforeChange('write', path)
        const content = Buffer.alloc(Math.max(inode.content.length, position + bytes.length))
        content.set(inode.content)
        content.set(bytes, position)
        inode.content = content
      },
      truncate: (length: number) => {
        this.beforeChange('truncate', path)
        inode.content = inode.content.subarray(0, length)
      },
      sync: async () => {
        this.beforeChange('sync', path)
        inode.synced = inode.content
      },
      close: () => void this.openFiles--,
    }
  }

  kindOf(path: string) {
    if (this.names.has(path)) return 'file'
    return this.directories.has(path) ? 'directory' : 'absent'
  }

  list(path: string) {
    return [...this.names.keys(), ...this.directories]
      .filter((entry) => dirname(entry) === path)
      .map((entry) => ({ name: basename(entry), isDirectory: this.directories.has(entry) }))
  }

  makeDirectory(path: string) {
    this.directories.add(path)
  }

  async syncDirectory(path: string) {
    this.beforeChange('sync directory', path)
    for (const name of this.syncedNames.keys()) if (dirname(name) === path) this.syncedNames.delete(name)
    for (const [name, inode] of this.names) if (dirname(name) === path) this.syncedNames.set(name, inode)
  }

  rename(from: string, to: string) {
    this.beforeChange('rename', to)
    this.names.set(to, this.inode(from))
    this.names.delete(from)
  }

  remove(path: string) {
    this.beforeChange('remove', path)
    this.names.delete(path)
  }

  removeTree(path: string) {
    const isWithin = (name: string) => name === path || name.startsWith(path + sep)
    for (const name of [...this.names.keys()].filter(isWithin)) this.remove(name)
    for (const name of [...this.directories].filter(isWithin)) this.directories.delete(name)
  }

  link(from: string, to: string) {
    this.beforeChange('link', to)
    this.names.set(to, this.inode(from))
    return true
  }

  private inode(path: string) {
    const inode = this.names.get(path)
    if (!inode) throw Object.assign(new Error(`ENOENT: ${path}`), { syscall: 'open' })
    return inode
  }
}
