import type { Condition, Conditional, ConditionTarget } from './ast'
import { parseColumnName, parseFieldName, type Cursor } from './cursor'
import { acceptContains, COMPARISONS, parseInValues } from './parse-relation'
import { parseTerm } from './parse-term'

/** The IF clause of an UPDATE or a DELETE, if there is one. */
export function parseConditional(cursor: Cursor): Conditional {
  if (!cursor.accept('if')) return { ifExists: false, conditions: [] }
  // EXISTS is also a column's name.
  const next = cursor.peek(1).key
  const tested = ['in', 'contains', '[', '.', ...COMPARISONS].includes(next)
  if (!tested && cursor.accept('exists')) return { ifExists: true, conditions: [] }
  return { ifExists: false, conditions: cursor.separated('and', parseCondition) }
}

/** `c`, `c[key]` or `c.field`, as conditions, assignments and deletions name what they act on. */
export function parseColumnPart(cursor: Cursor): ConditionTarget {
  const column = parseColumnName(cursor)
  if (cursor.accept('.')) return { column, field: parseFieldName(cursor) }
  if (!cursor.accept('[')) return { column }
  const key = parseTerm(cursor)
  cursor.expect(']')
  return { column, key }
}

function parseCondition(cursor: Cursor): Condition {
  const target = parseColumnPart(cursor)
  if (cursor.accept('in')) return { ...target, operator: 'IN', values: parseInValues(cursor, parseTerm) }
  const whole = target.key === undefined && target.field === undefined
  const operator = (whole ? acceptContains(cursor) : undefined) ?? cursor.expectOneOf(COMPARISONS)
  return { ...target, operator, value: parseTerm(cursor) }
}
