import { quoteName } from '../../cql'
import type { Relation, SelectStatement } from '../../cql'
import { SibylError } from '../../errors'
import { listOf } from '../../plan'
import { findColumn, findTable, keyspaceOf, possibleTargets } from '../../schema'
import type { TableDefinition } from '../../schema'
import { isText } from '../../types'
import { createIndexFor } from '../explain/index-cql'
import type { SelectPlan } from '../select/select-plan'
import { needsFiltering, supportOf } from '../where/filtering-rules'
import type { ColumnRestriction } from '../where/restriction'
import type { Fix, Problem, Span } from './model'
import { attempt } from './rehearsal'
import type { Rehearsal, Setting } from './rehearsal'
import { spanOf } from './statement-text'
import type { StatementText } from './statement-text'

function restricts(relation: Relation, column: string): boolean {
  return 'column' in relation
    ? relation.column === column
    : relation.kind !== 'token' && relation.columns.includes(column)
}

/** Says whether a query needs ALLOW FILTERING or an index, and offers both. */
export class FilteringVerdict {
  constructor(
    private readonly rehearsal: Rehearsal,
    private readonly query: SelectStatement,
    private readonly text: StatementText,
    private readonly setting: Setting,
  ) {}

  /** For a query that is refused. Undefined unless ALLOW FILTERING would let it run. */
  ofRefusal(error: SibylError): Problem | undefined {
    const plan = this.query.allowFiltering ? undefined : this.planWith(true)
    if (!plan || this.planWith(false)) return undefined
    const unserved = this.unserved(plan)
    const { end, head } = this.text
    const add: Fix = {
      kind: 'edit',
      label: 'Add ALLOW FILTERING',
      edits: [{ from: end, to: end, insert: ' ALLOW FILTERING' }],
    }
    const isPlain = error.message === needsFiltering().message
    return {
      ...(this.relationOn(unserved.at(0)?.column.name) ?? this.wholeWhere() ?? head),
      severity: 'error',
      message: isPlain ? `This query needs ALLOW FILTERING: ${this.cause(unserved)}.` : error.message,
      fixes: [...this.indexFixes(plan, unserved), add],
    }
  }

  /** For a query that runs with ALLOW FILTERING. */
  ofPermission(plan: SelectPlan): Problem {
    const { words } = this.text
    const place = words.findLastIndex(({ key }) => key === 'allow')
    const span = spanOf(words[place], words[place + 1])
    if (this.planWith(false)) {
      const from = this.text.isBlankBetween(words[place - 1].to, span.from) ? words[place - 1].to : span.from
      const remove: Fix = { kind: 'edit', label: 'Remove ALLOW FILTERING', edits: [{ from, to: span.to, insert: '' }] }
      return { ...span, severity: 'info', message: 'This query does not need ALLOW FILTERING.', fixes: [remove] }
    }
    const unserved = this.unserved(plan)
    const { readsRange, usesIndex } = plan.access
    const cost = readsRange && !usesIndex ? ' Every partition is read.' : ''
    const message = `ALLOW FILTERING is needed: ${this.cause(unserved)}.${cost}`
    return { ...span, severity: 'info', message, fixes: this.indexFixes(plan, unserved) }
  }

  /** For a LIKE that no index serves, which ALLOW FILTERING does not help. */
  ofPattern({ message }: SibylError): Problem | undefined {
    if (!message.includes('only supported on properly indexed')) return undefined
    const { query, setting } = this
    const column = query.where
      .flatMap((relation) => (relation.kind === 'column' && relation.operator === 'LIKE' ? [relation.column] : []))
      .find((name) => ` ${message}`.includes(` ${quoteName(name)} LIKE `))
    const span = this.relationOn(column)
    if (!span || column === undefined) return undefined
    const table = findTable(setting.schema, keyspaceOf(query.table, setting.keyspace), query.table.name)
    const definition = table && findColumn(table, column)
    const suits = definition && isText(definition.type) && possibleTargets(table, definition, 'sasi').length > 0
    const fix = suits ? this.wizardFix(table, column) : undefined
    return { ...span, severity: 'error', message, fixes: fix ? [fix] : [] }
  }

  private planWith(allowFiltering: boolean): SelectPlan | undefined {
    const plan = attempt(() => this.rehearsal.planQuery({ ...this.query, allowFiltering }, this.setting))
    return plan instanceof SibylError ? undefined : plan
  }

  /** What is filtered by without an index. */
  private unserved({ access, table, keyed }: SelectPlan): ColumnRestriction[] {
    return access.filtered.filter(
      (entry) => !keyed.includes(entry) && table.indexes.every((index) => supportOf(index, entry) === 'no'),
    )
  }

  private cause(unserved: readonly ColumnRestriction[]): string {
    const names = unserved.map(({ column }) => quoteName(column.name))
    return names.length > 0
      ? `neither the primary key nor an index serves its ${names.length > 1 ? 'conditions' : 'condition'} on ${listOf(names)}`
      : 'no one index serves all of its conditions, and only SAI indexes count as one'
  }

  private relationOn(column: string | undefined): Span | undefined {
    if (column === undefined) return undefined
    return this.text.relations[this.query.where.findIndex((relation) => restricts(relation, column))]
  }

  private wholeWhere(): Span | undefined {
    const { relations } = this.text
    return relations.length > 0 ? spanOf(relations[0], relations.at(-1)) : undefined
  }

  /** The wizard knows only what is stored, so a column that the script itself makes gets its index in the script. */
  private indexFixes({ table: { definition } }: SelectPlan, unserved: readonly ColumnRestriction[]): Fix[] {
    const surroundings = { schema: this.setting.schema, settings: this.rehearsal.store.settings }
    const { from } = this.text.head
    return unserved.flatMap((entry): Fix[] => {
      const cql = createIndexFor(surroundings, definition, entry, 'sai')
      if (cql === undefined) return []
      const label = `Create an index on ${quoteName(entry.column.name)}`
      const edits = [{ from, to: from, insert: `${cql};\n` }]
      return [this.wizardFix(definition, entry.column.name) ?? { kind: 'edit', label, edits }]
    })
  }

  private wizardFix({ keyspace, name, id }: TableDefinition, column: string): Fix | undefined {
    const stored = findTable(this.rehearsal.store.schema, keyspace, name)
    if (stored?.id !== id || !findColumn(stored, column)) return undefined
    return { kind: 'index', label: `Create an index on ${quoteName(column)}`, keyspace, table: name, column }
  }
}
