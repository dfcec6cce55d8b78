import { open } from '../../src-engine'
import { quoteName } from '../../src-engine/cql'
import { spellPlan, type PlanFormat } from '../../src-engine/plan/show'
import { writeOut } from './output'
import { StatusLine } from './status-line'

export interface ExplainCommandOptions {
  readonly execute: string
  readonly keyspace?: string
  readonly analyze?: boolean
  readonly format: PlanFormat
  readonly plan?: string
  readonly nodes: number
  readonly tokens: number
}

export async function runExplain(directory: string, options: ExplainCommandOptions): Promise<void> {
  const { execute, keyspace, analyze, format, plan, nodes, tokens } = options
  const database = await open(directory, { create: false })
  const status = new StatusLine(process.stderr)
  const stop = new AbortController()
  process.once('SIGINT', (): void => stop.abort())
  try {
    if (keyspace !== undefined) await database.execute(`USE ${quoteName(keyspace)}`)
    const explained = await database.explain(execute, [], {
      analyze,
      plan,
      cluster: { nodes, tokensPerNode: tokens },
      signal: stop.signal,
      onProgress: status.progress.bind(status),
    })
    status.clear()
    await writeOut(process.stdout, spellPlan(explained, format))
  } finally {
    status.clear()
    await database.close()
  }
}
