import { join, resolve } from 'node:path'
import { invalid, toErrorData } from '../../errors'
import type { FileSystem } from '../../storage'
import { unreadable } from './folders'
import { SCHEMA } from './list-sstables'
import { readNodeSchema } from './node-schema'
import { Script, sentence } from './script'
import type { ScriptTable } from './script'
import { readSideFile } from './side-file'

/** For a table whose keyspace nothing names. */
export const UNNAMED_KEYSPACE = 'imported'

/** A table as one script has it. */
export interface Described {
  readonly script: Script
  readonly table: ScriptTable
}

export function describedIn(script: Script | undefined, table: ScriptTable | undefined): Described[] {
  return script && table ? [{ script, table }] : []
}

function readText(files: FileSystem, path: string): string {
  try {
    if (files.kindOf(path) === 'absent') throw invalid('there is no such file')
    return new TextDecoder('utf-8', { fatal: true }).decode(readSideFile(files, path, 'it'))
  } catch (error) {
    throw invalid(unreadable(path, error))
  }
}

/** The three origins of a schema. Each is read once. */
export class Schemas {
  private readonly nodes: Map<string, Script | string | undefined> = new Map()
  private readonly byKeyspace: Map<string, Script> = new Map()
  private readonly file: { readonly path: string; readonly text: string } | undefined

  /** Throws if the user's file cannot be read. */
  constructor(
    private readonly files: FileSystem,
    schemaFile: string | undefined,
  ) {
    const path = schemaFile === undefined ? undefined : resolve(schemaFile)
    this.file = path === undefined ? undefined : { path, text: readText(files, path) }
  }

  /** The user's file, with its unqualified names in `keyspace`. */
  given(keyspace: string): Script | undefined {
    const { file, byKeyspace } = this
    if (file && !byKeyspace.has(keyspace)) byKeyspace.set(keyspace, new Script(file.path, file.text, keyspace))
    return byKeyspace.get(keyspace)
  }

  /** That of a data directory, or a sentence on why it cannot be read. */
  ofNode(root: string): Script | string | undefined {
    if (!this.nodes.has(root)) {
      try {
        this.nodes.set(root, readNodeSchema(this.files, root))
      } catch (error) {
        this.nodes.set(root, `The node's schema cannot be read: ${sentence(toErrorData(error).message)}`)
      }
    }
    return this.nodes.get(root)
  }

  /** That of a folder's `schema.cql`, or a sentence on why there is none. */
  ofSnapshot(folder: string, keyspace: string, name: string | undefined): Described | string {
    const path = join(folder, SCHEMA)
    try {
      const script = new Script(path, readText(this.files, path), keyspace)
      const bases = script.tables.filter(({ base }) => base === undefined)
      const only = [bases, script.tables].find(({ length }) => length === 1)?.[0]
      const table = script.tables.find((one) => one.name === name) ?? only
      return table ? { script, table } : `${path} does not define one table.`
    } catch (error) {
      return toErrorData(error).message
    }
  }
}
