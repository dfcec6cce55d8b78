import { quoteName } from '../types'
import type { Ordering, SelectItem, Selector, SelectStatement } from './ast'
import { printQualifiedName, printRelation, printTerm, printType } from './print'

/** Text that parses to the same tree, but for the names of markers. It has no semicolon. */
export function printSelect(select: SelectStatement): string {
  const clause = (words: string, parts: readonly string[], separator: string = ', '): string[] =>
    parts.length > 0 ? [`${words} ${parts.join(separator)}`] : []
  return [
    `SELECT${select.json ? ' JSON' : ''}${select.distinct ? ' DISTINCT' : ''}`,
    select.items.map(printItem).join(', ') || '*',
    `FROM ${printQualifiedName(select.table)}`,
    ...clause('WHERE', select.where.map(printRelation), ' AND '),
    ...clause('GROUP BY', select.groupBy.map(printSelector)),
    ...clause('ORDER BY', select.orderBy.map(printOrdering)),
    ...clause('PER PARTITION LIMIT', select.perPartitionLimit ? [printTerm(select.perPartitionLimit)] : []),
    ...clause('LIMIT', select.limit ? [printTerm(select.limit)] : []),
    ...(select.allowFiltering ? ['ALLOW FILTERING'] : []),
  ].join(' ')
}

function printItem({ selector, alias }: SelectItem): string {
  return printSelector(selector) + (alias === undefined ? '' : ` AS ${quoteName(alias)}`)
}

function printOrdering({ column, descending, annOf }: Ordering): string {
  return `${quoteName(column)}${annOf ? ` ANN OF ${printTerm(annOf)}` : ''}${descending ? ' DESC' : ''}`
}

export function printSelector(selector: Selector): string {
  const list = (selectors: readonly Selector[]): string => selectors.map(printSelector).join(', ')
  switch (selector.kind) {
    case 'column':
      // Unquoted, these would be taken for modifiers before some selectors.
      return selector.name === 'json' || selector.name === 'distinct' ? `"${selector.name}"` : quoteName(selector.name)
    case 'count-rows':
      return 'count(*)'
    case 'term':
      return printTerm(selector.term)
    case 'call': {
      const keyspace = selector.keyspace === undefined ? '' : `${quoteName(selector.keyspace)}.`
      return `${keyspace}${selector.name === 'token' ? selector.name : quoteName(selector.name)}(${list(selector.args)})`
    }
    case 'arithmetic':
      return `${printSelector(selector.left)} ${selector.operator} ${printSelector(selector.right)}`
    case 'negation':
      return `- ${printSelector(selector.operand)}`
    case 'cast':
      return `CAST(${printSelector(selector.operand)} AS ${selector.varchar ? 'varchar' : selector.type.kind})`
    case 'hint':
      return `(${printType(selector.type)})${printSelector(selector.operand)}`
    case 'field':
      return `${printSelector(selector.operand)}.${quoteName(selector.field)}`
    case 'element':
      return `${printSelector(selector.operand)}[${printTerm(selector.key)}]`
    case 'slice': {
      const [from, to] = [selector.from, selector.to].map((bound) => (bound ? printTerm(bound) : ''))
      return `${printSelector(selector.operand)}[${`${from} .. ${to}`.trim()}]`
    }
    case 'list':
      return `[${list(selector.elements)}]`
    case 'set':
      return `{${list(selector.elements)}}`
    case 'tuple':
      return `(${list(selector.elements)})`
    case 'map':
      return `{${selector.entries.map((entry) => entry.map(printSelector).join(' : ')).join(', ')}}`
  }
}
