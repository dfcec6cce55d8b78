import { quoteName } from '../../cql'
import type { SelectItem, Selector } from '../../cql'
import { invalid } from '../../errors'
import { MAX_BUILT_BYTES, overLimit } from '../../limits'
import type { ColumnDefinition } from '../../schema'
import { gather, typeOf } from '../../types'
import type { CqlType } from '../../types'
import type { RowView } from '../scan/row-view'
import { bigintBytes } from '../terms/numbers'
import type { Accumulator } from '../terms/overload'
import type { Scope, Value } from '../terms/scope'
import type { TermTable } from '../terms/term-node'
import { isAggregated } from './selected'
import type { Selected, Source } from './selected'
import { SelectorCompiler } from './selectors'

/** One column of a result. */
export interface Output {
  readonly name: string
  readonly type: CqlType
  /** Set where the output is a column's value as it is. */
  readonly column?: ColumnDefinition
  /** Not for an output that holds an aggregate: only a group has its value. */
  value(row: RowView, scope: Scope): Uint8Array | null
}

/** Folds the rows of one group into one row of the result. What is no aggregate has the first row's value. */
export interface Group {
  add(row: RowView, scope: Scope): void
  /** Only for a selection that `onlyCounts`. */
  addCount(rows: number): void
  values(scope: Scope): (Uint8Array | null)[]
}

/** `length` is that of a result row's values that are computed or repeated, so far. */
export function checkRow(length: number): void {
  if (length > MAX_BUILT_BYTES)
    throw overLimit('A result row of JSON, or of computed values,', MAX_BUILT_BYTES, 'bytes')
}

function outputOf({ name, type, column, value }: Selected): Output {
  return {
    name,
    type: typeOf(type),
    column,
    value: column ? (row): Value => row.value(column) : (row, scope): Value => value(row, scope) ?? null,
  }
}

export class Selection {
  readonly outputs: readonly Output[]
  /** The columns that the outputs read. */
  readonly columns: Set<ColumnDefinition>
  readonly aggregates: boolean
  /** Whether it takes nothing from its rows but their number. */
  readonly onlyCounts: boolean
  readonly notes: ReadonlySet<string>
  /** How many selectors it has, at all levels. */
  readonly size: number
  private readonly selected: readonly Selected[]
  private readonly sources: readonly Source[]

  constructor(
    private readonly table: TermTable,
    items: readonly SelectItem[],
  ) {
    const compiler = new SelectorCompiler(table)
    this.selected =
      items.length === 0
        ? table.columns.map(({ name }) => compiler.compile({ kind: 'column', name }))
        : items.map(({ selector, alias }) => {
            const selected = compiler.compile(selector)
            return { ...selected, name: alias ?? selected.name }
          })
    this.outputs = this.selected.map(outputOf)
    this.columns = compiler.columns
    this.notes = compiler.notes
    this.size = compiler.count
    this.aggregates = this.selected.some(isAggregated)
    this.sources = this.selected.flatMap(({ sources }) => sources)
    this.onlyCounts = this.aggregates && this.sources.every(({ read }) => !read)
  }

  startGroup(): Group {
    return new Fold(this.selected, this.sources)
  }

  /** A function in GROUP BY, which must keep the order of the one clustering column that it `reads`. */
  compileSelector(selector: Selector): Output & { readonly reads: ColumnDefinition } {
    const compiler = new SelectorCompiler(this.table)
    const selected = compiler.compile(selector)
    const columns = [...compiler.columns]
    const [reads] = columns
    if (!isAggregated(selected)) {
      if (columns.length === 0) throw invalid('GROUP BY functions must have one clustering column name as parameter')
      if (columns.length > 1) {
        const names = columns.map(({ name }) => quoteName(name)).join(',')
        throw invalid(`GROUP BY functions accept only one clustering column as parameter, got: ${names}`)
      }
      if (reads.kind !== 'clustering') {
        throw invalid(`Group by functions are only supported on clustering columns, got ${reads.name}`)
      }
    }
    if (selected.groupingFault !== undefined) throw invalid(selected.groupingFault)
    return { ...outputOf(selected), reads }
  }
}

interface Running {
  readonly source: Source
  readonly read: (row: RowView, scope: Scope) => Value
  readonly accumulator: Accumulator
}

class Fold implements Group {
  private rows: number = 0
  private readonly running: Running[] = []
  private readonly kept: Map<Source, Value> = new Map()

  constructor(
    private readonly selected: readonly Selected[],
    private readonly sources: readonly Source[],
  ) {
    for (const source of sources) {
      const { read, start } = source
      if (read && start) this.running.push({ source, read, accumulator: start() })
    }
  }

  add(row: RowView, scope: Scope): void {
    if (this.rows++ === 0) this.keepFirst(row, scope)
    const { running } = this
    for (let place = 0, bytes = 0; place < running.length; place++) {
      const value = running[place].read(row, scope)
      if (!value) continue
      if (place > 0) checkRow((bytes += value.length))
      running[place].accumulator.add(value)
    }
  }

  addCount(rows: number): void {
    this.rows += rows
  }

  values(scope: Scope): Value[] {
    const { kept } = this
    for (const source of this.sources) if (!source.read) kept.set(source, bigintBytes(BigInt(this.rows)))
    for (const { source, accumulator } of this.running) kept.set(source, accumulator.result())
    return gather(this.selected, ({ value }) => value(kept, scope) ?? null)
  }

  private keepFirst(row: RowView, scope: Scope): void {
    let bytes = 0
    for (const source of this.sources) {
      const value = source.start ? null : source.read?.(row, scope)
      if (!value) continue
      checkRow((bytes += value.length))
      this.kept.set(source, Buffer.from(value))
    }
  }
}
