import { h, type VNode } from 'vue'
import { splitScript, type ScriptStatement } from '../../src-engine/cql'
import type { Span } from '../../src-engine/query/calls/check-api'
import type { Schema } from '../../src-engine/schema'
import { useConfirm } from '../common'
import { api } from '../host'
import type { Tab } from '../workspace'
import { bound, faultOf } from './bind/literals'
import { keyOf, markersIn, withUses, type ScriptMarker } from './bind/markers'
import { workOf, type ConsoleTab } from './console-tab'
import { blanksBefore, toCheck } from './editor'
import { filesWritten, lossesOfScript } from './losses'
import LossList from './LossList.vue'
import { useTabsStore } from './tabs-store'

export interface RunActions {
  run(part: Span | undefined): Promise<void>
  explain(part: Span | undefined, analyze: boolean): Promise<void>
}

export interface RunSurroundings {
  schema(): Schema
  /** A run has stopped for the value with this key. `markers` are all that it needs. */
  askFor(key: string, markers: readonly ScriptMarker[]): void
}

/** Runs or explains a part of a console's text, once its markers have values and the user has agreed to its losses. */
export function useRunning(tab: Tab, query: ConsoleTab, { schema, askFor }: RunSurroundings): RunActions {
  const tabs = useTabsStore()
  const confirm = useConfirm()
  let starting = false

  /** The part with its values, at its line and column. Undefined if a value is missing or bad. */
  async function boundText(part: Span): Promise<{ text: string; statements: ScriptStatement[] } | undefined> {
    const { text: script, keyspace, values } = query
    const blanks = blanksBefore(script, part.from)
    const shift = part.from - blanks.length
    const statements = splitScript(blanks + script.slice(part.from, part.to)).map((statement: ScriptStatement) => ({
      ...statement,
      position: { ...statement.position, offset: statement.position.offset + shift },
    }))
    let markers = markersIn(statements)
    if (markers.length > 0) {
      const request = { keyspace, statements: toCheck(statements, (one) => markersIn([one]).length > 0) }
      markers = withUses(markers, (await tab.perform((task) => task.ask('check', request, 'Checking…'))).markers)
    }
    const lacking = markers.find((marker: ScriptMarker) => faultOf(marker, values) !== undefined)
    if (!lacking) return { text: blanks + bound(script, part, markers, values), statements }
    if (script === query.text) askFor(keyOf(lacking), markers)
    return undefined
  }

  async function start(
    part: Span | undefined,
    steps: (text: string, statements: ScriptStatement[]) => unknown,
  ): Promise<void> {
    if (!part || starting || workOf(query)) return
    starting = true
    try {
      const ready = await boundText(part)
      if (ready && ready.statements.length > 0) await steps(ready.text, ready.statements)
    } finally {
      starting = false
    }
  }

  async function agrees(statements: readonly ScriptStatement[]): Promise<boolean> {
    const losses = lossesOfScript(statements, schema(), query.keyspace)
    for (const name of filesWritten(statements)) {
      // A path that cannot be one is refused by the statement itself.
      const file = await api.locateFile({ folder: '.', name }).catch(() => undefined)
      if (file?.exists) losses.push(`What the file ${file.path} holds now`)
    }
    const title = statements.length > 1 ? 'Run this script?' : 'Run this statement?'
    const content = (): VNode => h(LossList, { losses })
    return losses.length === 0 || confirm({ title, content, yes: 'Remove and run', destructive: true })
  }

  return {
    run: (part) =>
      start(part, async (text, statements) => {
        if (await agrees(statements)) void tabs.execute(query, text)
      }),
    explain: (part, analyze) => start(part, (text) => tabs.explain(query, text, analyze)),
  }
}
