import { linter, type Diagnostic } from '@codemirror/lint'
import { StateEffect, type Extension, type Text, type Transaction } from '@codemirror/state'
import type { EditorView, ViewUpdate } from '@codemirror/view'
import type { ScriptStatement } from '../../../src-engine/cql'
import { toErrorData } from '../../../src-engine/errors'
import type { Fix, Problem } from '../../../src-engine/query/calls/check-api'
import { Task } from '../../common'
import { markersIn, withUses, type ScriptMarker } from '../bind/markers'
import { splitOf } from './script-view'
import { rangeOf, toCheck } from './statement-range'

/** Of a longer script, only what is in view and about as much around it is checked. */
const CHECKED_CHARACTERS = 200_000
const PAUSE_MILLISECONDS = 400

/** What the engine says of one version of the text. */
export interface Findings {
  readonly doc: Text
  /** In the order of the text. */
  readonly problems: readonly Problem[]
  readonly markers: readonly ScriptMarker[]
  readonly whole: boolean
  /** Why the engine could not be asked. */
  readonly failure?: string
}

export interface CheckListener {
  keyspace(): string | undefined
  found(findings: Findings): void
  fix(fix: Fix, findings: Findings): void
}

/** Has the text checked again, for when the schema or the keyspace has changed. */
export const recheck = StateEffect.define<null>()

/** Underlines what the engine's checker finds, after each pause in the typing. */
export function checking(listener: CheckListener): Extension {
  let latest: Task | undefined

  async function diagnose({ state, viewport }: EditorView): Promise<Diagnostic[]> {
    const { doc } = state
    const whole = doc.length <= CHECKED_CHARACTERS
    const isNear = (statement: ScriptStatement): boolean => {
      const { from, to } = rangeOf(statement)
      return whole || (to >= viewport.from - CHECKED_CHARACTERS / 2 && from <= viewport.to + CHECKED_CHARACTERS / 2)
    }
    const { statements } = splitOf(state)
    latest?.cancel()
    const task = (latest = Task.start())
    const request = { keyspace: listener.keyspace(), statements: toCheck(statements, isNear) }
    const report = await task
      .ask('check', request)
      .catch((error: unknown) => ({ problems: [], markers: [], failure: toErrorData(error).message }))
    // The editor would take an empty answer for the news that nothing is wrong.
    if (task !== latest) return new Promise(() => undefined)
    latest = undefined
    const markers = withUses(markersIn(statements.filter(isNear)), report.markers)
    const problems = [...report.problems].sort((a: Problem, b: Problem) => a.from - b.from)
    const findings: Findings = { ...report, doc, whole, markers, problems }
    listener.found(findings)
    return problems.map(({ fixes, ...problem }: Problem) => ({
      ...problem,
      actions: fixes.map((fix: Fix) => ({ name: fix.label, apply: (): void => listener.fix(fix, findings) })),
    }))
  }

  return linter(diagnose, {
    delay: PAUSE_MILLISECONDS,
    needsRefresh: ({ state, viewportChanged, transactions }: ViewUpdate) =>
      (viewportChanged && state.doc.length > CHECKED_CHARACTERS) ||
      transactions.some(({ effects }: Transaction) => effects.some((effect) => effect.is(recheck))),
  })
}
