import type { ColumnDefinition } from '../../schema'
import { gather } from '../../types'
import type { TypeSpec } from '../../types'
import type { RowView } from '../scan/row-view'
import type { Argument } from '../terms/assignment'
import type { Accumulator } from '../terms/overload'
import type { Bound, Scope, Value } from '../terms/scope'

/** Where a selector meets the rows. A group keeps one value for each: an aggregate, or else its first row's. */
export interface Source {
  /** Absent for `count(*)`, which reads nothing. */
  readonly read?: (row: RowView, scope: Scope) => Value
  readonly start?: () => Accumulator
}

/** One row, or what a group has kept of its rows. */
export type Input = RowView | Map<Source, Value>

/** A selector that is ready to run. */
export interface Selected {
  readonly name: string
  readonly type: TypeSpec
  /** Set where it is a column's value as it is. */
  readonly column?: ColumnDefinition
  readonly sources: readonly Source[]
  /** Why GROUP BY does not take it. Undefined for a column, and for a monotonic function of one. */
  readonly groupingFault: string | undefined
  value(input: Input, scope: Scope): Bound
}

/** A selector whose names are resolved, but whose type may depend on what encloses it. */
export interface SelectorNode extends Argument {
  /** The type that it has whatever encloses it. */
  readonly exact: TypeSpec | undefined
  /** For one selector in parentheses, its type. */
  readonly enclosed?: TypeSpec
  compile(expected: TypeSpec | undefined): Selected
}

const NOT_FOR_GROUPING = 'Only column names and monotonic scalar functions are supported in the GROUP BY clause.'

export function isAggregated({ sources }: Selected): boolean {
  return sources.some(({ start }) => start)
}

export function fromSource(name: string, type: TypeSpec, source: Source): Selected {
  const { read } = source
  return {
    name,
    type,
    sources: [source],
    groupingFault: NOT_FOR_GROUPING,
    value: (input, scope) => (input instanceof Map ? input.get(source) : read?.(input, scope)) ?? null,
  }
}

export function fromParts(
  name: string,
  type: TypeSpec,
  parts: readonly Selected[],
  combine: (values: Bound[], scope: Scope) => Bound,
): Selected {
  return {
    name,
    type,
    sources: parts.flatMap(({ sources }) => sources),
    groupingFault: NOT_FOR_GROUPING,
    value: (input, scope) =>
      combine(
        gather(parts, (part) => part.value(input, scope)),
        scope,
      ),
  }
}
