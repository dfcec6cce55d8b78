import { printTerm } from '../../cql'
import type { FunctionCall, SelectItem, Selector } from '../../cql'
import { invalid, unsupported } from '../../errors'
import { isKeyColumn, requireColumn } from '../../schema'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import { isCollectionData, isLiveCell } from '../../storage'
import type { Cell } from '../../storage'
import { isMultiCell, typeOf } from '../../types'
import type { CqlType, TypeSpec } from '../../types'
import type { RowView } from '../scan/row-view'
import { compileTerm, isAssignable, termArgument } from '../terms/compile-term'
import type { Scope } from '../terms/scope'
import { bigintBytes, callFunction, intBytes, resolveFunction } from '../terms/functions'
import type { Argument } from '../terms/functions'

/** One column of a result. */
export interface Output {
  readonly name: string
  readonly type: CqlType
  /** Set where the output is a column's value as it is. */
  readonly column?: ColumnDefinition
  /** Set for `count`: whether a row counts. */
  readonly counts?: (row: RowView, scope: Scope) => boolean
  value(row: RowView, scope: Scope): Uint8Array | null
}

/** Folds the rows of one group into one row of the result. */
export interface Group {
  add(row: RowView, scope: Scope): void
  values(scope: Scope): (Uint8Array | null)[]
}

const BIGINT: TypeSpec = { kind: 'bigint' }

export class Selection {
  readonly outputs: readonly Output[]
  /** The columns that the outputs read. */
  readonly columns: Set<ColumnDefinition> = new Set()

  constructor(
    private readonly table: TableDefinition,
    items: readonly SelectItem[],
  ) {
    this.outputs =
      items.length === 0
        ? table.columns.map(({ name }) => this.compile({ kind: 'column', name }, undefined))
        : items.map(({ selector, alias }) => {
            const output = this.compile(selector, undefined)
            return { ...output, name: alias ?? output.name }
          })
  }

  get aggregates(): boolean {
    return this.outputs.some(({ counts }) => counts)
  }

  startGroup(): Group {
    const { outputs } = this
    const totals = outputs.map(() => 0)
    let first: (Uint8Array | null)[] | undefined
    return {
      add(row, scope): void {
        first ??= outputs.map((output) => output.value(row, scope))
        for (let place = 0; place < outputs.length; place++) if (outputs[place].counts?.(row, scope)) totals[place]++
      },
      values: () => outputs.map(({ counts }, at) => (counts ? bigintBytes(BigInt(totals[at])) : (first?.[at] ?? null))),
    }
  }

  compileSelector(selector: Selector): Output {
    return this.compile(selector, undefined)
  }

  /** `expected` is the type that an enclosing call takes. */
  private compile(selector: Selector, expected: TypeSpec | undefined): Output {
    switch (selector.kind) {
      case 'column': {
        const column = requireColumn(this.table, selector.name)
        this.columns.add(column)
        return { name: column.name, type: typeOf(column.type), column, value: (row) => row.value(column) }
      }
      case 'count-rows':
        return count('count', () => true)
      case 'call':
        if (selector.keyspace !== undefined && selector.keyspace !== 'system') return this.compileCall(selector)
        if (selector.name === 'count' && selector.args.length === 1) return this.compileCount(selector.args[0])
        if (selector.name === 'writetime' || selector.name === 'ttl') return this.compileCellFact(selector)
        return this.compileCall(selector)
      case 'term': {
        const { term } = selector
        const name = printTerm(term)
        const type = expected ?? (term.kind === 'hint' ? term.type : undefined)
        if (!type) {
          throw invalid(`Cannot infer type for term ${name} in selection clause (try using a cast to force a type)`)
        }
        const expression = compileTerm(term, { name, type }, this.table)
        return { name, type: typeOf(type), value: (_, scope) => expression(scope) ?? null }
      }
    }
  }

  private compileCount(argument: Selector): Output {
    if (argument.kind === 'term' && argument.term.kind === 'literal') return count('count', () => true)
    const counted = this.compileArgument(argument, undefined)
    return count(`system.count(${counted.name})`, (row, scope) => counted.value(row, scope) !== null)
  }

  private compileArgument(selector: Selector, expected: TypeSpec | undefined): Output {
    const output = this.compile(selector, expected)
    if (output.counts) throw unsupported('An aggregate inside a function is')
    return output
  }

  private compileCall(call: FunctionCall<Selector>): Output {
    // Each argument is compiled once, so that nested calls take no exponential time.
    const typed = call.args.map((argument) =>
      argument.kind === 'term' ? argument.term : this.compileArgument(argument, undefined),
    )
    const described = typed.map((argument): Argument =>
      'kind' in argument
        ? termArgument(argument, this.table)
        : { text: argument.name, fits: (parameter) => isAssignable(argument.type.spec, parameter) },
    )
    const overload = resolveFunction({ ...call, args: described }, this.table)
    const args = typed.map((argument, place) =>
      'kind' in argument ? this.compile(call.args[place], overload.parameters[place]) : argument,
    )
    return {
      name: `system.${call.name}(${args.map(({ name }) => name).join(', ')})`,
      type: typeOf(overload.returns),
      value: (row, scope) =>
        callFunction(
          overload,
          args.map((argument) => argument.value(row, scope)),
          scope,
        ),
    }
  }

  private compileCellFact({ name, args }: FunctionCall<Selector>): Output {
    const { column } = this.compile(args[0], undefined)
    if (!column) throw invalid(`${name} takes a column`)
    if (isKeyColumn(column)) throw invalid(`Cannot use selection function ${name} on PRIMARY KEY part ${column.name}`)
    if (isMultiCell(column.type)) throw unsupported(`${name} of a collection that is not frozen is`)
    const factOf = (cell: Cell, now: number): Uint8Array | null => {
      if (name === 'writetime') return bigintBytes(BigInt(cell.timestamp))
      return cell.ttl > 0 ? intBytes(cell.expiresAt - now) : null
    }
    return {
      name: `${name}(${column.name})`,
      type: typeOf(name === 'ttl' ? { kind: 'int' } : BIGINT),
      value(row, { now }): Uint8Array | null {
        const data = row.data(column)
        return data && !isCollectionData(data) && isLiveCell(data, now) ? factOf(data, now) : null
      },
    }
  }
}

function count(name: string, counts: Output['counts']): Output {
  return { name, type: typeOf(BIGINT), counts, value: () => null }
}
