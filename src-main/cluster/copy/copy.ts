import { printQualifiedName, quoteName, splitScript } from '../../../src-engine/cql'
import { cancelled, invalid, SibylError, toErrorData, type ErrorCode } from '../../../src-engine/errors'
import { countOf, listOf } from '../../../src-engine/plan'
import { printColumn, type SchemaElement } from '../../../src-engine/query/system/print'
import { isCounterTable, requireTable, type TableDefinition } from '../../../src-engine/schema'
import { MAY_HAVE_APPLIED } from '../failures'
import { digest, type Checkpoint, type TableProgress } from './checkpoint'
import { DEFAULT_CONCURRENCY, needsConfirming, unconfirmed } from './model'
import type { CopyPreview, CopyRequest, CopyResult, Direction, DoubtfulRow, Skipped, TablePreview } from './model'
import { planSchema, type SchemaPlan } from './schema-plan'
import type { CopyControl, Sides } from './side'
import { TableCopy } from './table-copy'
import { targetState } from './target-state'
import { tokenRanges } from './token-ranges'

/** By these a side says that it will not build something. Any other error, such as a timeout, ends the copy. */
const REFUSALS: readonly ErrorCode[] = ['invalid', 'config', 'syntax', 'unsupported', 'already-exists']

export interface Route extends Sides {
  readonly direction: Direction
  /** Reads the record for the target's table with this id. */
  readonly checkpointOf: (targetId: string) => Checkpoint
}

/** One run of a pull or a push. */
export class Copy {
  private readonly skipped: Skipped[]
  private readonly shortfalls: string[] = []
  private readonly warnings: Set<string> = new Set()

  private constructor(
    private readonly route: Route,
    private readonly request: CopyRequest,
    private readonly control: CopyControl,
    private readonly plan: SchemaPlan,
    private readonly sourceIds: ReadonlyMap<string, string>,
  ) {
    this.skipped = [...plan.skipped]
  }

  /** Changes nothing. */
  static async plan(route: Route, request: CopyRequest, control: CopyControl): Promise<Copy> {
    const { source, target } = route
    const plan = planSchema(request, await source.schema(), source.name, await target.schema())
    return new Copy(route, request, control, plan, await source.tableIds(request.keyspace))
  }

  /** Changes nothing. */
  async preview(): Promise<CopyPreview> {
    const { into, missing, skipped, conflicts, notes } = this.plan
    const ids = conflicts.length > 0 ? undefined : await this.route.target.tableIds(into)
    const tables: TablePreview[] = []
    for (const table of this.plan.tables) {
      const id = ids?.get(table.name)
      const earlier = id === undefined ? undefined : this.route.checkpointOf(id).progress
      const state = this.isNew(table) ? 'absent' : await this.stateOf(table, earlier)
      tables.push({ name: table.name, state, counters: isCounterTable(table) })
    }
    return {
      into,
      cql: missing.map(({ cql }) => `${cql}\n`).join('\n'),
      tables,
      notes: this.route.direction === 'push' ? notes : [],
      skipped,
      conflicts,
      resumes: tables.some(({ state }) => state === 'resumed'),
    }
  }

  async run(): Promise<CopyResult> {
    const { direction, checkpointOf } = this.route
    const { into, missing, conflicts } = this.plan
    if (conflicts.length > 0) throw invalid(`${conflicts.join('. ')}. Nothing was changed`)
    const preview = await this.preview()
    const tables = this.request.sample === 0 ? [] : this.plan.tables
    this.requireConfirmed(preview.tables)

    // A directory builds an index faster afterwards. A cluster's new SASI index would miss the rows in its memtables.
    const late = missing.filter(({ kind }) => direction === 'pull' && kind === 'index')
    for (const element of missing) if (!late.includes(element)) await this.create(element)
    const ids = await this.route.target.tableIds(into)
    const { schema } = await this.route.target.schema()
    const doubtful: DoubtfulRow[] = []
    const checkpoints = new Map<string, Checkpoint>()
    for (const table of tables) {
      const checkpoint = checkpointOf(ids.get(table.name) ?? '')
      checkpoints.set(table.name, checkpoint)
      const vectorIndex = hasVectorIndex(requireTable(schema, { keyspace: into, name: table.name }, undefined))
      doubtful.push(...(await this.copyTable(table, checkpoint, vectorIndex)))
    }
    for (const element of late) await this.create(element)

    const copied = this.plan.tables.map(({ name }) => ({ name, rows: checkpoints.get(name)?.progress?.rows ?? 0 }))
    for (const checkpoint of doubtful.length === 0 ? checkpoints.values() : []) {
      checkpoint.progress = undefined
      await checkpoint.save()
    }
    const { skipped, shortfalls, warnings } = this
    return { into, tables: copied, skipped, doubtful, shortfalls, warnings: [...warnings], resumed: preview.resumes }
  }

  private isNew(table: TableDefinition): boolean {
    return this.plan.missing.some(({ kind, name }) => kind === 'table' && name === table.name)
  }

  private async stateOf(table: TableDefinition, earlier: TableProgress | undefined): Promise<TablePreview['state']> {
    if (this.control.signal.aborted) throw cancelled()
    const goesOn = !this.request.restart && earlier?.source === this.sourceOf(table)
    return targetState(this.route, table, this.plan.into, goesOn ? earlier : undefined)
  }

  private sourceOf(table: TableDefinition): string {
    return digest([this.sourceIds.get(table.name), table.columns.map(printColumn), this.request.sample])
  }

  private requireConfirmed(tables: readonly Pick<TablePreview, 'name' | 'state'>[]): void {
    const names = unconfirmed(tables, this.request)
    if (names.length === 0) return
    const list = listOf(names.map((name) => printQualifiedName({ keyspace: this.plan.into, name })))
    const [has, it] = names.length > 1 ? ['have', 'them'] : ['has', 'it']
    throw invalid(`${list} already ${has} rows in ${this.route.target.name}. Confirm ${it} by name to write there too`)
  }

  private async create({ kind, name, cql }: SchemaElement): Promise<void> {
    const { control } = this
    const noun = kind === 'materialized_view' ? 'view' : kind
    if (control.signal.aborted) throw cancelled()
    control.onProgress({ activity: `Creating the ${noun} ${quoteName(name)}` })
    try {
      for (const { text } of splitScript(cql))
        for (const warning of await this.route.target.define(text, control)) this.warnings.add(warning)
    } catch (error) {
      const { code, message } = toErrorData(error)
      if ((noun === 'index' || noun === 'view') && REFUSALS.includes(code))
        this.skipped.push({ kind: noun, name, reason: message })
      else
        throw code === 'cancelled'
          ? error
          : new SibylError(code, `Cannot create the ${noun} ${quoteName(name)}: ${message}`)
    }
  }

  private async copyTable(
    table: TableDefinition,
    checkpoint: Checkpoint,
    vectorIndex: boolean,
  ): Promise<DoubtfulRow[]> {
    const { route, request, control } = this
    const { direction } = route
    const earlier = checkpoint.progress
    const state = await this.stateOf(table, earlier)
    this.requireConfirmed([{ name: table.name, state }])
    const progress: TableProgress =
      earlier && state === 'resumed'
        ? earlier
        : {
            source: this.sourceOf(table),
            occupied: needsConfirming(state),
            startedAt: Date.now(),
            rows: 0,
            ranges: await tokenRanges(route.source, table, request.sample, control.signal),
            doubts: earlier && route.target.writesLate ? earlier.doubts : [],
          }
    checkpoint.progress = progress
    await checkpoint.save()

    const { concurrency = DEFAULT_CONCURRENCY } = request
    const again = earlier !== undefined
    const run = { ...route, into: this.plan.into, vectorIndex, again, checkpoint, concurrency, signal: control.signal }
    const copy = new TableCopy(run, table, progress)
    const activity = `${direction === 'pull' ? 'Pulling' : 'Pushing'} ${printQualifiedName(table)}`
    const { tables } = this.plan
    const report = (): void => {
      const share = progress.ranges.reduce((sum, { done }) => sum + done, 0) / progress.ranges.length
      control.onProgress({ activity, fraction: (tables.indexOf(table) + share) / tables.length })
    }
    try {
      if (state === 'resumed') {
        control.onProgress({ activity: `Comparing the rows of ${printQualifiedName(table)} that were copied` })
        await copy.fillGaps()
      }
      report()
      await copy.copyRows(report)
      const doubtful = await copy.settle(request.resend === true)
      if (doubtful.length === 0 && !this.isNew(table)) await this.lookForHidden(table, copy)
      return doubtful
    } catch (error) {
      const { code, message } = toErrorData(error)
      const stop = `${activity} ${code === 'cancelled' ? 'was cancelled' : 'stopped'} after ${countOf(progress.rows, 'row')}`
      const cause = code === 'cancelled' ? '' : `: ${message.replace(`. ${MAY_HAVE_APPLIED}`, '').replace(/\.$/, '')}`
      const advice =
        code === 'already-exists' ? 'Start again, and confirm the table' : `The same ${direction} again resumes it`
      throw new SibylError(code, `${stop}${cause}. ${advice}`)
    } finally {
      await checkpoint.save()
    }
  }

  /** The target acknowledges a write that one of its tombstones hides, and no query shows a tombstone. */
  private async lookForHidden(table: TableDefinition, copy: TableCopy): Promise<void> {
    const { source, target } = this.route
    const name = printQualifiedName({ keyspace: this.plan.into, name: table.name })
    this.control.onProgress({ activity: `Reading ${name} back` })
    try {
      const missing = await copy.countMissing()
      if (missing === 0) return
      this.shortfalls.push(
        `${name} in ${target.name} lacks all or part of ${countOf(missing, 'row')}. Unless ${source.name} was written ` +
          'meanwhile, a DELETE or a dropped column with a later write time hides them. For a whole copy, drop the table first.',
      )
    } catch (error) {
      const { code, message } = toErrorData(error)
      if (code === 'cancelled') throw error
      this.shortfalls.push(`${name} was copied, but could not be read back for rows that a DELETE hides: ${message}`)
    }
  }
}

function hasVectorIndex({ columns, indexes }: TableDefinition): boolean {
  return columns.some(({ id, type }) => type.kind === 'vector' && indexes.some(({ columnId }) => columnId === id))
}
