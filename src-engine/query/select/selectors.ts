import type { Cast, FunctionCall, Selector, Term, TypeSyntax } from '../../cql'
import { invalid, portabilityNote } from '../../errors'
import { MAX_SELECTORS, overLimit } from '../../limits'
import { requireColumn } from '../../schema'
import type { ColumnDefinition } from '../../schema'
import { isMultiCell, typeName, typeOf, validate } from '../../types'
import type { TypeSpec } from '../../types'
import type { RowView } from '../scan/row-view'
import { COUNT_ROWS_NAME } from '../terms/aggregates'
import { fitOf, freeze, isSameType, valueFit } from '../terms/assignment'
import { COLLECTION_FUNCTIONS } from '../terms/collection-functions'
import { termNode } from '../terms/compile-term'
import { hasDescendingType } from '../terms/descending'
import { asCall, callFunction, printSignature, resolveFunction, writtenName } from '../terms/functions'
import type { Overload } from '../terms/overload'
import type { Scope, Value } from '../terms/scope'
import { hintedType, hintText } from '../terms/term-node'
import type { TermTable } from '../terms/term-node'
import { CELL_FACTS, compileCellFact } from './cell-facts'
import { elementsNode, entriesNode, parenthesesNode, requireType } from './literal-selectors'
import type { Entry } from './literal-selectors'
import { compilePart, partText } from './parts'
import type { Part, PartSelector } from './parts'
import { fromParts, fromSource, isAggregated } from './selected'
import type { Selected, SelectorNode } from './selected'

const COUNT_ROWS: FunctionCall<Selector> = { kind: 'call', keyspace: undefined, name: COUNT_ROWS_NAME, args: [] }

const IDLE_CAST = portabilityNote(
  'Cassandra may refuse a CAST of a descending clustering column to its own type. Leave the CAST out.',
)

const DESCENDING_COLLECTION = portabilityNote(
  'Cassandra refuses a collection function of a column in DESC order. Cluster it in ASC order.',
)

const PART_FACT = portabilityNote(
  'inside another selector, Cassandra mistakes the writetime or ttl of one element or field for a list. Select it alone.',
)

function typed(type: TypeSpec, text: () => string, compile: () => Selected): SelectorNode {
  return { exact: type, text, fit: (wanted) => valueFit(type, wanted), preferred: () => type, compile }
}

function ready(selected: Selected): SelectorNode {
  return typed(
    selected.type,
    () => selected.name,
    () => selected,
  )
}

function spellCall(name: string, { spell }: Overload, args: readonly string[]): string {
  return spell?.(args) ?? `system.${name}(${args.join(', ')})`
}

function applyFunction(name: string, overload: Overload, args: readonly Selected[]): Selected {
  const spelled = spellCall(
    name,
    overload,
    args.map((argument) => argument.name),
  )
  if ('run' in overload) {
    const constant = args.map(({ sources }) => sources.length === 0)
    const isMonotonic = overload.monotonic && constant.slice(1).every(Boolean)
    return {
      ...fromParts(spelled, overload.returns, args, (values, scope) => callFunction(name, overload, values, scope)),
      groupingFault: isMonotonic
        ? args[0].groupingFault
        : `Only monotonic functions are supported in the GROUP BY clause. Got: ${printSignature(name, overload, constant)}`,
    }
  }
  if (args.some(isAggregated)) throw invalid('aggregate functions cannot be used as arguments of aggregate functions')
  const argument = args.at(0)
  const read = argument && ((row: RowView, scope: Scope): Value => argument.value(row, scope) ?? null)
  return {
    ...fromSource(spelled, overload.returns, { read, start: overload.start }),
    groupingFault: `Aggregate functions are not supported within the GROUP BY clause, got: system.${name}`,
  }
}

/** Turns selectors into what computes them, and notes the columns that they read. */
export class SelectorCompiler {
  readonly columns: Set<ColumnDefinition> = new Set()
  /** Their portability notes. */
  readonly notes: Set<string> = new Set()
  count: number = 0

  constructor(private readonly table: TermTable) {}

  compile(selector: Selector): Selected {
    return this.node(selector).compile(undefined)
  }

  private node(selector: Selector): SelectorNode {
    if (++this.count > MAX_SELECTORS) throw overLimit('A SELECT', MAX_SELECTORS, 'selectors, at all levels together')
    const nodesOf = (parts: readonly Selector[]): SelectorNode[] => parts.map((part) => this.node(part))
    switch (selector.kind) {
      case 'column':
        return ready(this.column(selector.name))
      case 'term':
        return this.term(selector.term)
      case 'count-rows':
        return this.call(COUNT_ROWS)
      case 'call':
      case 'arithmetic':
      case 'negation':
        return this.call(asCall(selector))
      case 'cast':
        return this.cast(selector)
      case 'hint':
        return this.hint(selector.type, this.node(selector.operand))
      case 'field':
      case 'element':
      case 'slice':
        return this.part(selector)
      case 'list':
      case 'set':
        return elementsNode(selector.kind, nodesOf(selector.elements))
      case 'tuple':
        return parenthesesNode(nodesOf(selector.elements))
      case 'map':
        return entriesNode(selector.entries.map(([key, value]) => this.entry(key, value)))
    }
  }

  private column(name: string): Selected & { readonly column: ColumnDefinition } {
    const column = requireColumn(this.table, name)
    this.columns.add(column)
    return { ...fromSource(name, column.type, { read: (row) => row.value(column) }), column, groupingFault: undefined }
  }

  private withNote(selected: Selected, note: string): Selected {
    this.notes.add(note)
    return fromParts(selected.name, selected.type, [selected], ([value]) => value)
  }

  private isDescending({ column }: Selected): boolean {
    return column !== undefined && hasDescendingType(column, this.table)
  }

  private term(term: Term): SelectorNode {
    const inner = termNode(term, this.table)
    const node: SelectorNode = {
      ...inner,
      exact: inner.exact(),
      compile(expected): Selected {
        const type = requireType(node.exact ?? expected, node)
        const expression = inner.compile({ name: '[selection]', type })
        return fromParts(inner.text(), type, [], (_, scope) => expression(scope))
      },
    }
    return node
  }

  private entry(key: Selector, value: Selector): Entry {
    let keyNode: SelectorNode | undefined
    return {
      field: key.kind === 'column' ? key.name : undefined,
      key: () => (keyNode ??= this.node(key)),
      value: this.node(value),
    }
  }

  private call(call: FunctionCall<Selector>): SelectorNode {
    const { keyspace, name } = call
    const [first] = call.args
    if (keyspace === undefined && CELL_FACTS.has(name) && call.args.length === 1) return this.cellFact(name, first)
    const countsConstant =
      name === 'count' && call.args.length === 1 && first.kind === 'term' && first.term.kind === 'literal'
    if (countsConstant) return this.call({ ...COUNT_ROWS, keyspace })

    const args = call.args.map((argument) => this.node(argument))
    const overload = resolveFunction({ ...call, args }, this.table, undefined)
    if (!overload) throw invalid(`Unknown function '${writtenName(call)}'`)
    const compiled = args.map((argument, place) => argument.compile(overload.parameters[place]))
    const text = (): string =>
      spellCall(
        name,
        overload,
        args.map((argument) => argument.text()),
      )
    const applied = applyFunction(name, overload, compiled)
    const isRefused = Object.hasOwn(COLLECTION_FUNCTIONS, name) && this.isDescending(compiled[0])
    return { ...ready(isRefused ? this.withNote(applied, DESCENDING_COLLECTION) : applied), text }
  }

  private cast(cast: Cast<Selector>): SelectorNode {
    const { type } = cast
    const operand = this.node(cast.operand)
    const compile = (): Selected => {
      const selected = operand.compile(operand.exact)
      if (isSameType(selected.type, type))
        return this.isDescending(selected) ? this.withNote(selected, IDLE_CAST) : selected
      const call = { ...asCall(cast), args: [operand] }
      const overload = resolveFunction(call, this.table, undefined)
      if (!overload) throw invalid(`${selected.name} cannot be cast to ${cast.varchar ? 'varchar' : type.kind}`)
      return applyFunction(call.name, overload, [selected])
    }
    return typed(type, () => `cast(${operand.text()} as ${type.kind})`, compile)
  }

  private hint(syntax: TypeSyntax, operand: SelectorNode): SelectorNode {
    const type = freeze(hintedType(syntax, this.table))
    const prefix = `(${hintText(syntax, this.table)})`
    const text = (): string => prefix + operand.text()
    const compile = (): Selected => {
      if (operand.fit(type) === 'none')
        throw invalid(`Cannot assign value ${text()} to ${text()} of type ${typeName(type)}`)
      const inner = operand.compile(type)
      return fromParts(prefix + inner.name, type, [inner], ([value]) => {
        // Not every bigint is a time of day.
        if (value && type.kind === 'time') validate(typeOf(type), value)
        return value
      })
    }
    return { ...typed(type, text, compile), fit: (wanted) => fitOf(type, wanted) }
  }

  private part(selector: PartSelector): SelectorNode {
    const node = this.node(selector.operand)
    const whole = node.compile(selector.kind === 'field' ? node.enclosed : undefined)
    const part = compilePart(selector, whole.type, node.text(), this.table)
    const name = (selector.kind === 'field' ? whole.name : node.text()) + partText(selector, this.table)
    return ready(
      fromParts(name, part.type, [whole], ([value], scope) => (value ? part.take(value, scope).value : null)),
    )
  }

  private cellFact(fact: string, argument: Selector): SelectorNode {
    const steps: PartSelector[] = []
    let root = argument
    for (; root.kind === 'field' || root.kind === 'element' || root.kind === 'slice'; root = root.operand) {
      steps.unshift(root)
    }
    if (root.kind !== 'column') throw invalid(`${fact} takes a column, or a part of one`)
    const { column } = this.column(root.name)
    const path: Part[] = []
    let text = column.name
    for (const step of steps) {
      path.push(compilePart(step, (path.at(-1) ?? column).type, text, this.table))
      text += partText(step, this.table)
    }
    const selected = compileCellFact(fact, text, column, path)
    const isMistyped = fact !== 'maxwritetime' && isMultiCell(column.type) && selected.type.kind !== 'list'
    return {
      ...ready(selected),
      compile: (expected) => (expected && isMistyped ? this.withNote(selected, PART_FACT) : selected),
    }
  }
}
