import { appendFileSync, chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { tokenize } from '../../../src-engine/cql'
import { nodeFileSystem } from '../../../src-engine/storage/file-system'

const FILE_NAME = 'cql-history'
const MOST_ENTRIES = 1000
const LONGEST_ENTRY = 20_000
const OWNER_ONLY = 0o600

/** In an entry, this stands for a line break inside a string or a quoted name. */
export const LINE_BREAK_MARK = '\u2424'

/** The same statements on one line. A comment that would swallow the following lines is left out. */
export function onOneLine(text: string): string {
  if (!text.trim().includes('\n')) return text.trim()
  let line = ''
  let passed = 0
  for (const { kind, start, end } of tokenize(text)) {
    if (kind === 'comment' && !text.startsWith('/*', start)) continue
    const gap = text.slice(passed, start)
    line += gap.includes('\n') ? ' ' : gap
    line += text.slice(start, end).replaceAll('\n', kind === 'comment' ? ' ' : LINE_BREAK_MARK)
    passed = end
  }
  return line.trim()
}

/**
 * What was entered at prompts, an entry a line in a file that only its owner can read. Each entry is appended at once, so
 * several prompts can share the file. If it cannot be used, `warn` is called once and the entries last for this run.
 */
export class History {
  /** Newest first. */
  entries: readonly string[] = []
  private path: string | undefined

  constructor(
    home: string,
    private readonly warn: (message: string) => void,
  ) {
    this.path = join(home, FILE_NAME)
    this.withFile((path) => {
      nodeFileSystem.makeDirectory(home, 'private')
      appendFileSync(path, '', { mode: OWNER_ONLY })
      chmodSync(path, OWNER_ONLY)
      const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean)
      const kept = lines.slice(-MOST_ENTRIES)
      if (lines.length > 2 * MOST_ENTRIES) writeFileAtomic.sync(path, `${kept.join('\n')}\n`, { mode: OWNER_ONLY })
      this.entries = kept.reverse()
    })
  }

  /** Text that has the mark itself would come back changed, and is not kept. */
  add(text: string): void {
    if (text.length > LONGEST_ENTRY || text.includes(LINE_BREAK_MARK)) return
    const entry = onOneLine(text)
    if (entry === '' || entry === this.entries[0]) return
    this.entries = [entry, ...this.entries.slice(0, MOST_ENTRIES - 1)]
    this.withFile((path) => appendFileSync(path, `${entry}\n`, { mode: OWNER_ONLY }))
  }

  private withFile(use: (path: string) => void): void {
    try {
      if (this.path !== undefined) use(this.path)
    } catch (error) {
      this.warn(`The history cannot be kept in ${this.path}: ${(error as Error).message}`)
      this.path = undefined
    }
  }
}
