import type { Arithmetic, ArithmeticOperator, Cast } from './ast'
import type { Cursor } from './cursor'
import { parseScalarType } from './parse-type'

const ADDITIVE: readonly ArithmeticOperator[] = ['+', '-']
const MULTIPLICATIVE: readonly ArithmeticOperator[] = ['*', '/', '%']

type Parse<Node> = (cursor: Cursor) => Node

/**
 * The rule for sums of products, which terms and selectors share. `toNode` only tells the type checker that an
 * operation is a node. Where `endsAt` holds for an operator, the expression ends before it.
 */
export function arithmeticRule<Node>(
  parseFactor: Parse<Node>,
  toNode: (operation: Arithmetic<Node>) => Node,
  endsAt?: (cursor: Cursor) => boolean,
): Parse<Node> {
  const level = (operators: readonly ArithmeticOperator[], parseOperand: Parse<Node>): Parse<Node> => {
    const extend = (cursor: Cursor, left: Node): Node | undefined => {
      const operator = cursor.current.key as ArithmeticOperator
      if (!operators.includes(operator) || endsAt?.(cursor)) return undefined
      cursor.advance()
      return toNode({ kind: 'arithmetic', operator, left, right: parseOperand(cursor) })
    }
    return (cursor: Cursor): Node => cursor.chain(parseOperand, extend)
  }
  return level(ADDITIVE, level(MULTIPLICATIVE, parseFactor))
}

export function acceptCast<Operand>(cursor: Cursor, parseOperand: Parse<Operand>): Cast<Operand> | undefined {
  if (!cursor.at('cast') || cursor.peek(1).key !== '(') return undefined
  cursor.acceptPhrase('cast', '(')
  const operand = parseOperand(cursor)
  cursor.expect('as')
  const varchar = cursor.at('varchar')
  const type = parseScalarType(cursor)
  cursor.expect(')')
  return varchar ? { kind: 'cast', operand, type, varchar } : { kind: 'cast', operand, type }
}
