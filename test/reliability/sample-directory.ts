import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { openDatabase, viewFilter, type Database } from '../../src-engine/query'
import { readWholeFile, type FileSystem } from '../../src-engine/storage'
import type { RecoveryPlace } from '../../src-engine/store/recovery'
import { MemoryFileSystem } from '../support/memory-file-system'
import { scratchFolder } from '../support/scratch'
import { answerOf, READ_AT } from './every-feature'

/** The committed directory that uses every feature, and what it must answer. */
export const SAMPLE = join(import.meta.dirname, 'testdata', 'format-1')
export const ANSWERS = `${SAMPLE}.json`

export const clock = { now: () => READ_AT }

export interface Answer {
  table: string
  cql: string
  plan?: string
  rows: string[]
}

export function expectedAnswers(): Answer[] {
  return JSON.parse(readFileSync(ANSWERS, 'utf8'))
}

export async function answersOf(db: Database) {
  const answers = []
  for (const question of expectedAnswers()) answers.push({ ...question, rows: await answerOf(db, question) })
  return answers
}

export function placeOn(files: FileSystem, tick: RecoveryPlace['tick'] = () => undefined): RecoveryPlace {
  return { files, clock, viewFilter, tick }
}

/** By path from the directory, with forward slashes. */
export function contentOf(files: FileSystem, directory: string, folder = ''): Map<string, Buffer> {
  const entries = files.list(resolve(directory, folder)).sort((a, b) => (a.name < b.name ? -1 : 1))
  return new Map(
    entries.flatMap(({ name, isDirectory }) =>
      isDirectory
        ? [...contentOf(files, directory, `${folder}${name}/`)]
        : [[folder + name, readWholeFile(files, join(directory, folder, name))]],
    ),
  )
}

export function sampleContent() {
  const names = readdirSync(SAMPLE, { recursive: true, encoding: 'utf8' }).sort()
  const files = names.filter((name) => statSync(join(SAMPLE, name)).isFile())
  return new Map(files.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(SAMPLE, name))]))
}

/** Places for directories that are held in memory. Only their locks are real files. */
export class Bench {
  private readonly root = scratchFolder()
  readonly directory = this.place('data')
  readonly target = this.place('new')

  place(name: string) {
    mkdirSync(join(this.root, name), { recursive: true })
    return join(this.root, name)
  }

  /** A disk on which all of that is durable. */
  async disk(content: ReadonlyMap<string, Buffer>, directory = this.directory, files = new MemoryFileSystem()) {
    const folders = new Set([dirname(this.root), this.root, directory])
    for (const [name, bytes] of content) {
      const path = join(directory, name)
      folders.add(dirname(path))
      files.makeDirectory(dirname(path))
      const file = files.openToWrite(path)
      file.write(0, bytes)
      await file.sync()
      file.close()
    }
    for (const folder of folders) files.makeDirectory(folder)
    for (const folder of folders) await files.syncDirectory(folder)
    return files
  }

  open(files: FileSystem, directory = this.directory) {
    return openDatabase(directory, { files, clock, create: false })
  }

  async answers(files: FileSystem, directory = this.directory) {
    const db = await this.open(files, directory)
    return answersOf(db).finally(() => db.close())
  }
}
