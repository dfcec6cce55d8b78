import { parseStatement, printQualifiedName } from '../../cql'
import type { SchemaStatement } from '../../cql'
import { invalid, toErrorData } from '../../errors'
import type { Alternative } from '../../plan'
import { throwIfCancelled } from '../../store'
import type { Control, Store } from '../../store'
import { runCommand } from '../commands'
import { createFilled } from './backfill'
import type { Candidate } from './candidate'
import { candidatesFor } from './candidates'
import { scopeOf } from './reading'
import type { Place } from './reading'
import { study } from './subject'
import type { Question } from './subject'

export async function applyAlternative(store: Store, question: Question, id: string): Promise<Alternative> {
  const subject = await study(store, question)
  const candidates = subject ? await candidatesFor(subject) : []
  const chosen = candidates.find(({ alternative }) => alternative.id === id)
  if (!subject || !chosen) {
    const ids = candidates.map(({ alternative }) => alternative.id)
    throw invalid(`The statement has no alternative "${id}". It has ${ids.join(', ') || 'none'}.`)
  }
  await build(subject, chosen)
  return chosen.alternative
}

/**
 * Runs the statements. A denormalized table comes full or not at all, and indexes are dropped again if a later one fails.
 * The alternative's own drops come last, and cannot be cancelled once they begin.
 */
export async function build(place: Place, { alternative, copy }: Candidate): Promise<void> {
  if (copy) return createFilled(place, copy, alternative.statements)
  const { store, signal, onProgress } = place
  const statements = alternative.statements.map(parseSchemaStatement)
  const drops = statements.filter(({ kind }) => kind === 'drop-index')
  const created: SchemaStatement[] = []
  try {
    for (const statement of statements.filter((one) => !drops.includes(one))) {
      await change(store, statement, { signal, onProgress })
      created.push(statement)
    }
    if (drops.length > 0) throwIfCancelled(signal)
  } catch (error) {
    for (const cql of created.toReversed().flatMap(undoing)) {
      await change(store, parseSchemaStatement(cql), {}).catch((failure: unknown) =>
        store.warnings.add(
          `An alternative was left unfinished. Run ${cql}, which failed: ${toErrorData(failure).message}`,
        ),
      )
    }
    throw error
  }
  for (const statement of drops) await change(store, statement, {})
}

function parseSchemaStatement(cql: string): SchemaStatement {
  return parseStatement(cql).statement as SchemaStatement
}

async function change(store: Store, statement: SchemaStatement, control: Control): Promise<void> {
  await runCommand(statement, store, undefined, scopeOf(store), control)
}

/** A view needs none, since nothing follows its creation. */
function undoing(statement: SchemaStatement): string[] {
  if (statement.kind !== 'create-index' || statement.name === undefined) return []
  return [
    `DROP INDEX IF EXISTS ${printQualifiedName({ keyspace: statement.table.keyspace, name: statement.name.name })}`,
  ]
}
