import {
  parseStatement,
  printQualifiedName,
  quoteName,
  splitScript,
  type QualifiedName,
  type Statement,
} from '../../src-engine/cql'
import { invalid } from '../../src-engine/errors'
import { compactCql } from '../../src-engine/plan/show'

/** The statements as the user is shown them, and as they run. */
export function scriptOf(statements: readonly string[]): string {
  return statements.map((cql) => `${compactCql(cql)};`).join('\n')
}

function optionsOf(table: QualifiedName): string {
  return `the present value of an option of ${printQualifiedName(table)}. With a shorter gc_grace_seconds, a replica that is not repaired in that time brings deleted rows back`
}

function lossesIn(statement: Statement): string[] {
  switch (statement.kind) {
    case 'create-index':
    case 'create-table':
    case 'create-view':
    case 'flush':
    case 'compact':
    case 'rebuild-index':
      return []
    case 'drop-index':
      return [`the index ${printQualifiedName(statement.index)}`]
    case 'drop-view':
      return [`the view ${printQualifiedName(statement.view)}`]
    case 'drop-table':
      return [`the table ${printQualifiedName(statement.table)} with all its rows`]
    case 'alter-view':
      return [optionsOf(statement.view)]
    case 'alter-table': {
      const { change, table } = statement
      if (change.kind === 'options') return [optionsOf(table)]
      const columns = change.kind === 'drop' ? change.columns : []
      return columns.map((name) => `the column ${quoteName(name)} of ${printQualifiedName(table)} with all its values`)
    }
    default:
      throw invalid(`It holds a statement that no fix needs (${statement.kind.replace('-', ' ').toUpperCase()})`)
  }
}

/**
 * What the statements drop, such as "the index ks.people_age_idx". This is read from the CQL, because a file's own word
 * for it counts for nothing. Throws where they do not parse, or do more than change tables, indexes and views.
 */
export function lossesOf(statements: readonly string[]): string[] {
  return splitScript(scriptOf(statements)).flatMap(({ text }) => lossesIn(parseStatement(text).statement))
}
