import type { CopyOutStatement, CopyStatement } from './ast'
import { parseColumnName, parseTableName, type Cursor } from './cursor'
import { acceptLiteral } from './parse-term'

/** What follows COPY. */
export function parseCopy(cursor: Cursor): CopyStatement | CopyOutStatement {
  const table = parseTableName(cursor)
  const columns = cursor.at('(') ? cursor.parenthesized(parseColumnName) : undefined
  const direction = cursor.expectOneOf(['from', 'to'])
  if (direction === 'from' && cursor.at('stdin')) throw cursor.unsupported('COPY FROM STDIN is')
  const file = direction === 'to' && cursor.accept('stdout') ? undefined : cursor.string('a file name in single quotes')

  const options = new Map<string, string>()
  for (let more = cursor.accept('with'); more; more = cursor.accept('and')) {
    // Any word will do, since one option is the reserved word NULL.
    if (cursor.current.kind !== 'word') throw cursor.unexpected('an option name')
    if (options.has(cursor.current.key))
      throw cursor.error(`the option ${cursor.source(cursor.current)} is given twice`)
    const name = cursor.advance().key
    cursor.expect('=')
    options.set(name, parseOptionValue(cursor))
  }
  if (file === undefined) return { kind: 'copy-out', table, columns, options }
  return { kind: `copy-${direction}`, table, columns, file, options }
}

function parseOptionValue(cursor: Cursor): string {
  if (cursor.current.kind === 'word') return cursor.source(cursor.advance())
  const literal = acceptLiteral(cursor)
  if (literal === undefined) throw cursor.unexpected('a value')
  return literal.text
}
