import { portabilityNote, toErrorData } from '../../errors'
import { countOf } from '../../plan'
import type { Trial } from '../../plan'
import { baseOf, requireTable, viewsOf } from '../../schema'
import type { Schema } from '../../schema'
import { bytesByOwner, throwIfCancelled } from '../../store'
import type { Control, Progress, Store } from '../../store'
import { sum } from '../planner/table-size'
import { build } from './apply'
import type { Candidate } from './candidate'
import { candidatesFor } from './candidates'
import { movingColumns } from './copy-entries'
import { countRows, measure } from './measure'
import { ranked, readCost } from './ranking'
import { startRun } from './reading'
import type { Place } from './reading'
import { study } from './subject'
import type { Question, Subject } from './subject'

/** One snapshot fixes the data for all trials. Each that changes the schema works in a snapshot of that one. */
export async function tryAlternatives(store: Store, question: Question): Promise<Trial[]> {
  if (!(await study(store, question))) return []
  const { signal, onProgress } = question
  const report = (activity: string, fraction: number): void => onProgress?.({ activity, fraction })
  report('Taking a snapshot', 0)
  return store.inSnapshot({ signal }, async (snapshot) => {
    await flushAll(snapshot, { signal })
    const subject = await study(snapshot, question)
    if (!subject) return []
    const candidates = await candidatesFor(subject)
    const expected = await countRows(startRun(subject, subject.query))

    const trials: Trial[] = []
    for (const candidate of candidates) {
      const { alternative } = candidate
      let done = 0
      const advance = ({ fraction = 0 }: Partial<Progress>): void => {
        done = Math.max(done, fraction)
        report(`Trying: ${alternative.title}`, (trials.length + done) / candidates.length)
      }
      advance({})
      const run = (store: Store): Promise<Trial> =>
        runTrial({ ...subject, store, onProgress: advance }, subject, candidate, expected)
      try {
        trials.push(await (alternative.statements.length > 0 ? snapshot.inSnapshot({ signal }, run) : run(snapshot)))
      } catch (error) {
        trials.push({ alternative, failure: toErrorData(error).message })
      }
      throwIfCancelled(signal)
    }
    report('Ranking the alternatives', 1)
    return ranked(trials)
  })
}

async function flushAll(store: Store, control: Control): Promise<void> {
  for (const table of store.tables) await store.flush(table, control)
}

async function runTrial(place: Place, subject: Subject, candidate: Candidate, expected: number): Promise<Trial> {
  const { store, signal } = place
  const { alternative } = candidate
  const started = performance.now()
  await build(place, candidate)
  await flushAll(store, { signal })
  const buildMilliseconds = alternative.statements.length > 0 ? performance.now() - started : 0
  const added = [...bytesByOwner(store)].filter(([id]) => id >= subject.schema.nextId)

  const reading = await measure(place, subject, alternative)
  const { rowsRead, partitionsRead, nodesAsked, rowsReturned } = reading
  const note = reading.warnings.find((warning) => warning.startsWith(portabilityNote('')))
  if (note) return { alternative, failure: note }
  if (rowsReturned !== expected)
    return {
      alternative,
      failure: `It gave ${countOf(rowsReturned, 'row')}, where the query gives ${countOf(expected, 'row')}.`,
    }
  return {
    alternative,
    figures: {
      rowsRead,
      partitionsRead,
      nodesAsked,
      readCost: readCost(reading),
      rowsReturned,
      bytesAdded: sum(added, ([, bytes]) => bytes),
      ...writeCost(store.schema, subject, candidate),
      buildMilliseconds,
      queryMilliseconds: reading.milliseconds,
    },
  }
}

function writeCost(
  schema: Schema,
  { query }: Subject,
  { copy }: Candidate,
): { writesPerWrite: number; readsBeforeWrite: boolean } {
  const queried = requireTable(schema, query.table, undefined)
  const table = queried.view ? baseOf(schema, queried) : queried
  const views = viewsOf(schema, table).length
  return {
    writesPerWrite: 1 + table.indexes.length + views + (copy ? 1 : 0),
    readsBeforeWrite: views > 0 || (copy !== undefined && movingColumns(copy).length > 0),
  }
}
