import { h, type VNode } from 'vue'
import { printQualifiedName } from '../../src-engine/cql'
import { countOf } from '../../src-engine/plan'
import type { TableDefinition } from '../../src-engine/schema'
import type { Question } from '../common'
import { lineCount, linesOf } from './change-lines'
import type { Changes } from './change-set'

const MOST_NAMED = 8

/** Undefined where the changes delete no row. */
export function deletionQuestion(table: TableDefinition, changes: Changes): Question | undefined {
  const deletions = changes.filter(({ kind }) => kind === 'delete')
  if (deletions.length === 0) return undefined
  const rows = countOf(deletions.length, 'row')
  const named = deletions.slice(0, MOST_NAMED).flatMap((change) => linesOf(change, table))
  const unnamed = deletions.length - named.length
  return {
    title: `Delete ${rows} of ${printQualifiedName(table)}?`,
    content: (): VNode[] => [
      h('ul', [
        ...named.map(({ text }) => h('li', h('code', text))),
        ...(unnamed > 0 ? [h('li', `and ${countOf(unnamed, 'more row')}`)] : []),
      ]),
      h('p', 'This cannot be undone.'),
    ],
    yes: deletions.length === changes.length ? `Delete ${rows}` : `Delete ${rows} and apply the rest`,
    destructive: true,
  }
}

export function discardQuestion(changes: Changes): Question {
  return {
    title: `Discard ${countOf(lineCount(changes), 'pending change')}?`,
    content: 'The stored rows stay as they are.',
    yes: 'Discard',
  }
}
