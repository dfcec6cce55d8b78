import { tmpdir } from 'node:os'
import { basename, dirname, sep } from 'node:path'
import type { FileSystem } from '../../src-engine/storage'
import { Inode } from './memory-inode'
import { Random } from './random.mjs'

const FOLDER = 'folder'
type Entry = Inode | typeof FOLDER
const STALE_FILES = 8

/** An error as Node gives it. */
export function systemError(code: string, syscall: string, path: string) {
  return Object.assign(new Error(`${code}: ${syscall} ${path}`), { code, syscall, path })
}

function withParents(path: string): string[] {
  return dirname(path) === path ? [] : [...withParents(dirname(path)), path]
}

/** A file system that knows what has been synced, so that it can say what a power cut would leave. */
export class MemoryFileSystem implements FileSystem {
  /** Called before each change, with its name and path. If it throws, a write or sync fails after any part of its work. */
  beforeChange: (operation: string, path: string) => void = () => undefined
  /** The same, for all that changes nothing. */
  beforeRead: (operation: string, path: string) => void = () => undefined
  /** Awaited between the start and the end of each sync. */
  whileSyncing: () => unknown = () => undefined
  /** The bytes that all files together may take. A write takes what room there is, and then fails. */
  capacity = Infinity
  private readonly held = new Set<{ inode: Inode }>()
  private names = new Map<string, Entry>(withParents(tmpdir()).map((path) => [path, FOLDER]))
  /** For each name that has changed since its folder's last sync, what it stood for then and since, but for now. */
  private earlier = new Map<string, { entry: Entry | undefined; until: number }[]>()
  /** How often a name has changed. */
  private changes = 0
  /** What the last deleted files held. */
  private stale: Buffer[] = []

  /** `random` decides how much a change that fails has done. */
  constructor(private readonly random = new Random(1)) {}

  get openFiles() {
    return this.held.size
  }

  /** A deleted file keeps its room while it is open. */
  get bytesUsed() {
    let bytes = 0
    for (const entry of new Set([...this.names.values(), ...[...this.held].map(({ inode }) => inode)]))
      if (entry !== FOLDER) bytes += entry.content.length
    return bytes
  }

  /** All that was synced survives. Any other name stands for anything that it has since, and a lost folder takes its files. */
  afterPowerCut(random: Random) {
    const copy = new MemoryFileSystem(new Random(random.integer(0, 2 ** 30)))
    const survivor = onceEach((inode) => inode.afterPowerCut(random, this.stale))
    const lost: string[] = []
    copy.names.clear()
    for (const path of new Set([...this.names.keys(), ...this.earlier.keys()])) {
      const [now, earlier] = [this.names.get(path), this.earlier.get(path)?.map(({ entry }) => entry)]
      const entry = earlier ? random.pick([...earlier, now]) : now
      if (entry) copy.names.set(path, survivor(entry))
      else if (now === FOLDER || earlier?.includes(FOLDER)) lost.push(path + sep)
    }
    for (const folder of lost)
      for (const path of copy.names.keys()) if (path.startsWith(folder)) copy.names.delete(path)
    copy.stale = this.stale
    return copy
  }

  /** The process has died, and the system has not: nothing is lost yet, and nothing more is synced. */
  afterKill() {
    const copy = new MemoryFileSystem(new Random(this.random.integer(0, 2 ** 30)))
    const clone = onceEach((inode) => inode.clone())
    copy.names = new Map([...this.names].map(([path, entry]) => [path, clone(entry)]))
    copy.earlier = new Map(
      [...this.earlier].map(([path, all]) => [
        path,
        all.map(({ entry }) => ({ entry: entry && clone(entry), until: 0 })),
      ]),
    )
    copy.stale = this.stale
    return copy
  }

  /** Adds a file that is durable at once. */
  put(path: string, content: string) {
    this.names.set(path, new Inode(Buffer.from(content)))
  }

  openToRead(path: string) {
    this.beforeRead('open', path)
    const inode = this.inode(path)
    const { content } = inode
    return {
      size: content.length,
      read: (position: number, length: number) => {
        this.beforeRead('read', path)
        return Buffer.from(content.subarray(position, position + length))
      },
      close: this.hold(inode),
    }
  }

  openToWrite(path: string) {
    this.beforeChange('create', path)
    if (!this.names.has(path)) this.name(path, new Inode())
    const inode = this.inode(path)
    return {
      write: (position: number, bytes: Uint8Array) => this.write(inode, path, position, bytes),
      truncate: (length: number) => {
        this.beforeChange('truncate', path)
        inode.truncate(length)
      },
      sync: () => this.sync(inode, path),
      close: this.hold(inode),
    }
  }

  kindOf(path: string) {
    this.beforeRead('stat', path)
    const entry = this.names.get(path)
    if (entry === FOLDER || dirname(path) === path) return 'directory'
    return entry ? 'file' : 'absent'
  }

  list(path: string) {
    this.beforeRead('list', path)
    return [...this.names]
      .filter(([name]) => name.startsWith(path) && dirname(name) === path)
      .map(([name, entry]) => ({ name: basename(name), isDirectory: entry === FOLDER }))
  }

  makeDirectory(path: string) {
    for (const folder of withParents(path).filter((name) => !this.names.has(name))) {
      this.beforeChange('make directory', folder)
      this.name(folder, FOLDER)
    }
  }

  async syncDirectory(path: string) {
    this.beforeChange('sync directory', path)
    const { changes } = this
    await this.whileSyncing()
    for (const [name, earlier] of this.earlier) {
      if (dirname(name) !== path) continue
      const uncovered = earlier.filter(({ until }) => until > changes)
      if (uncovered.length > 0) this.earlier.set(name, uncovered)
      else this.earlier.delete(name)
    }
  }

  rename(from: string, to: string) {
    this.beforeChange('rename', to)
    this.name(to, this.inode(from))
    this.name(from, undefined)
  }

  remove(path: string) {
    this.beforeChange('remove', path)
    const entry = this.names.get(path)
    if (entry instanceof Inode) this.stale = [...this.stale.slice(1 - STALE_FILES), entry.content]
    if (entry) this.name(path, undefined)
  }

  removeTree(path: string) {
    for (const [name, entry] of [...this.names].reverse()) {
      if (name !== path && !name.startsWith(path + sep)) continue
      if (entry === FOLDER) this.name(name, undefined)
      else this.remove(name)
    }
  }

  link(from: string, to: string) {
    this.beforeChange('link', to)
    this.name(to, this.inode(from))
    return true
  }

  private write(inode: Inode, path: string, position: number, bytes: Uint8Array) {
    const room = this.capacity === Infinity ? Infinity : Math.max(0, this.capacity - this.bytesUsed)
    const fitting = Math.max(0, Math.min(bytes.length, inode.content.length + room - position))
    try {
      this.beforeChange('write', path)
    } catch (error) {
      if (fitting > 0) inode.write(position, bytes.subarray(0, this.random.integer(0, fitting - 1)))
      throw error
    }
    if (fitting > 0) inode.write(position, bytes.subarray(0, fitting))
    if (fitting < bytes.length) throw systemError('ENOSPC', 'write', path)
  }

  private async sync(inode: Inode, path: string) {
    try {
      this.beforeChange('sync', path)
    } catch (error) {
      inode.failSync(this.random)
      throw error
    }
    const end = inode.beginSync()
    await this.whileSyncing()
    end()
  }

  private name(path: string, entry: Entry | undefined) {
    this.earlier.set(path, [...(this.earlier.get(path) ?? []), { entry: this.names.get(path), until: ++this.changes }])
    if (entry) this.names.set(path, entry)
    else this.names.delete(path)
  }

  /** Gives the function that closes it. */
  private hold(inode: Inode) {
    const handle = { inode }
    this.held.add(handle)
    return () => {
      if (!this.held.delete(handle)) throw new Error('A file was closed twice')
    }
  }

  private inode(path: string) {
    const entry = this.names.get(path)
    if (entry instanceof Inode) return entry
    throw systemError(entry ? 'EISDIR' : 'ENOENT', 'open', path)
  }
}

/** A file with two names stays one file. */
function onceEach(make: (inode: Inode) => Inode) {
  const made = new Map<Entry, Entry>([[FOLDER, FOLDER]])
  return (entry: Entry) => {
    if (!made.has(entry)) made.set(entry, make(entry as Inode))
    return made.get(entry) as Entry
  }
}
