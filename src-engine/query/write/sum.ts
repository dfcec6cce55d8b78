import type { Term } from '../../cql'
import { invalid } from '../../errors'
import type { ColumnDefinition, TableDefinition } from '../../schema'
import type { ColumnData } from '../../storage'
import { isComposite, isText, typeOf } from '../../types'
import { compileTerm } from '../terms/compile-term'
import type { Bound, Scope } from '../terms/scope'
import type { Operation } from './operations'

/** `c = c + term` on a number or text, which only a conditional UPDATE may have. A null column stays null. */
export function compileSum(column: ColumnDefinition, term: Term, table: TableDefinition): Operation {
  const value = compileTerm(term, column, table)
  const add = adderOf(column, table)
  return {
    column,
    reads: true,
    apply(target): ColumnData | undefined {
      const addend = value(target.scope)
      if (addend === null) throw invalid(`Invalid null value to add to column ${column.name}`)
      const current = target.liveCell(column)
      return addend && current ? target.stamp.cell(add([current, addend], target.scope) ?? null) : undefined
    },
  }
}

function adderOf(column: ColumnDefinition, table: TableDefinition): (operands: Uint8Array[], scope: Scope) => Bound {
  const { type } = column
  if (isComposite(type) || isText(type)) return (operands) => Buffer.concat(operands)
  const operand = (index: number): Term => ({ kind: 'hint', type, term: { kind: 'marker', index, name: undefined } })
  const sum = compileTerm({ kind: 'arithmetic', operator: '+', left: operand(0), right: operand(1) }, column, table)
  return (operands, scope) =>
    sum({ ...scope, values: operands.map((bytes) => typeOf(type).decode(bytes, 0, bytes.length)) })
}
