import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { z } from 'zod'
import { corrupt, damageOf } from '../../../src-engine/errors'
import { COPY_RECORD, decodeText, encodeText } from '../../../src-engine/storage/directory/checked-text'
import { COPY_FOLDER } from '../../../src-engine/storage/directory/file-names'
import { nodeFileSystem, readWholeFile } from '../../../src-engine/storage/file-system'

const hex = z.string().regex(/^([0-9a-f]{2})*$/)
const integer = z.string().regex(/^-?\d+$/)
const layer = z.enum(['regular', 'static'])

/** A row that the target has acknowledged. `mark` stands for one of its cells, if it has any. */
const witness = z.strictObject({ key: z.array(hex), mark: z.string().optional() })

/** The tokens above `from` and up to `to`, of one layer. */
const range = z.strictObject({
  layer,
  from: integer,
  to: integer,
  pagingState: z.string().optional(),
  /** The key of the last row before the paging state, or of a partition without rows. */
  reached: z.array(hex).optional(),
  /** From 0 to 1, which it reaches only at the end. */
  done: z.number(),
  witness: witness.optional(),
})

/** Counters or list elements that may have been sent. `totals` are the source's counters, by column name. */
const doubt = z.strictObject({ layer, key: z.array(hex), totals: z.array(z.tuple([z.string(), integer])) })

const table = z.strictObject({
  /** Stands for the source table and the part of it that is asked for. */
  source: z.string(),
  /** Whether the target had rows at the start. */
  occupied: z.boolean(),
  /** In milliseconds. */
  startedAt: z.number().int(),
  rows: z.number(),
  ranges: z.array(range),
  doubts: z.array(doubt),
})

const file = z.strictObject({ table })

export type RangeProgress = z.infer<typeof range>
export type Witness = z.infer<typeof witness>
export type Doubt = z.infer<typeof doubt>
export type TableProgress = z.infer<typeof table>

export function digest(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 32)
}

/** How far the copy to one table has come, kept in the data directory. Change `progress`, or unset it, then `save`. */
export class Checkpoint {
  private writing: Promise<unknown> = Promise.resolve()
  private waiting: Promise<void> | undefined = undefined

  private constructor(
    private readonly directory: string,
    readonly path: string,
    public progress: TableProgress | undefined,
  ) {}

  /** Each of `identities` tells this copy from every other. A new record is kept under the first. */
  static load(directory: string, ...identities: unknown[]): Checkpoint {
    const paths = identities.map((identity) => join(directory, COPY_FOLDER, `${digest(identity)}.progress`))
    const path = paths.find((one) => existsSync(one)) ?? paths[0]
    return new Checkpoint(
      directory,
      path,
      existsSync(path) ? parse(path, readWholeFile(nodeFileSystem, path)) : undefined,
    )
  }

  /** Every change before the call is durable when this resolves. Calls that wait share a write. */
  save(): Promise<void> {
    if (this.waiting) return this.waiting
    this.waiting = this.writing.then(() => {
      this.waiting = undefined
      return this.write()
    })
    this.writing = Promise.allSettled([this.waiting])
    return this.waiting
  }

  private async write(): Promise<void> {
    const { directory, path, progress } = this
    if (!progress) return rm(path, { force: true })
    const text = encodeText(COPY_RECORD, { table: progress })
    const folder = join(directory, COPY_FOLDER)
    if (await mkdir(folder, { recursive: true })) await nodeFileSystem.syncDirectory(directory)
    await writeFileAtomic(path, text)
    await nodeFileSystem.syncDirectory(folder)
  }
}

function parse(path: string, bytes: Buffer): TableProgress {
  try {
    return decodeText(COPY_RECORD, path, bytes, (json) => file.parse(json).table)
  } catch (error) {
    if (!damageOf(error)) throw error
    throw corrupt(path, 'it is no record of an unfinished pull or push. Delete it to start that copy again')
  }
}
