import { quoteName } from '../types'
import type { InValues, QualifiedName, Relation, Term, TypeSyntax } from './ast'
import { NOT_TYPE_NAMES } from './words'

export { quoteName }

/** As `quoteName`, for a user type: a name such as `text` or `json` needs quotes there. */
export function quoteTypeName(name: string): string {
  return NOT_TYPE_NAMES.has(name) ? `"${name}"` : quoteName(name)
}

export function quoteString(text: string): string {
  return `'${text.replaceAll("'", "''")}'`
}

export function printQualifiedName({ keyspace, name }: QualifiedName): string {
  return keyspace === undefined ? quoteName(name) : `${quoteName(keyspace)}.${quoteName(name)}`
}

export function printType(type: TypeSyntax): string {
  if ('frozen' in type && type.frozen) return `frozen<${printType({ ...type, frozen: false })}>`
  switch (type.kind) {
    case 'list':
    case 'set':
      return `${type.kind}<${printType(type.element)}>`
    case 'map':
      return `map<${printType(type.key)}, ${printType(type.value)}>`
    case 'tuple':
      return `tuple<${type.elements.map(printType).join(', ')}>`
    case 'vector':
      return `vector<${printType(type.element)}, ${type.dimension}>`
    case 'udt':
      return `${type.keyspace === undefined ? '' : `${quoteName(type.keyspace)}.`}${quoteTypeName(type.name)}`
    default:
      return type.kind
  }
}

/** Spelled as in Cassandra's error texts and result column names, where every marker is `?`. */
export function printTerm(term: Term): string {
  switch (term.kind) {
    case 'literal':
      return term.type === 'string' ? quoteString(term.text) : term.text
    case 'null':
      return 'NULL'
    case 'marker':
      return '?'
    case 'list':
      return `[${printTerms(term.elements)}]`
    case 'set':
      return `{${printTerms(term.elements)}}`
    case 'tuple':
      return `(${printTerms(term.elements)})`
    case 'map':
      return `{${term.entries.map((entry: readonly Term[]): string => entry.map(printTerm).join(': ')).join(', ')}}`
    case 'udt':
      return `{${term.fields.map(printField).join(', ')}}`
    case 'arithmetic':
      return `${printTerm(term.left)} ${term.operator} ${printTerm(term.right)}`
    case 'negation':
      // Without the space the sign would join a number or a name, or start a comment.
      return `-${printTerm(term.operand).replace(/^[\w-]/, ' $&')}`
    case 'cast':
      return `CAST(${printTerm(term.operand)} AS ${term.varchar ? 'varchar' : term.type.kind})`
    case 'hint':
      return `(${printType(term.type)})${printTerm(term.term)}`
    case 'call': {
      const keyspace = term.keyspace === undefined ? '' : `${quoteName(term.keyspace)}.`
      return `${keyspace}${term.name === 'token' ? term.name : quoteName(term.name)}(${printTerms(term.args)})`
    }
  }
}

export function printRelation(relation: Relation): string {
  switch (relation.kind) {
    case 'column':
      return `${quoteName(relation.column)} ${relation.operator} ${printTerm(relation.value)}`
    case 'not-null':
      return `${quoteName(relation.column)} IS NOT NULL`
    case 'in':
      return `${quoteName(relation.column)} IN ${printInValues(relation.values)}`
    case 'entry':
      return `${quoteName(relation.column)}[${printTerm(relation.key)}] ${relation.operator} ${printTerm(relation.value)}`
    case 'token':
      return `token${printColumns(relation.columns)} ${relation.operator} ${printTerm(relation.value)}`
    case 'tuple':
      return `${printColumns(relation.columns)} ${relation.operator} ${printTerm(relation.value)}`
    case 'tuple-in':
      return `${printColumns(relation.columns)} IN ${printInValues(relation.values)}`
  }
}

function printTerms(terms: readonly Term[]): string {
  return terms.map(printTerm).join(', ')
}

function printField([name, value]: readonly [string, Term]): string {
  return `${quoteName(name)}: ${printTerm(value)}`
}

function printColumns(columns: readonly string[]): string {
  return `(${columns.map(quoteName).join(', ')})`
}

function printInValues(values: InValues): string {
  return values.kind === 'marker' ? printTerm(values) : `(${printTerms(values.terms)})`
}
