import type { Properties } from './ast'
import type { Cursor } from './cursor'
import { acceptLiteral } from './parse-term'
import { opensBuiltInType } from './parse-type'
import { UNRESERVED_WORDS } from './words'

export type PropertyMap = Map<string, string | ReadonlyMap<string, string>>

/** What follows WITH. */
export function parseProperties(cursor: Cursor): Properties {
  const properties: PropertyMap = new Map()
  do parseProperty(cursor, properties)
  while (cursor.accept('and'))
  return properties
}

/** Adds one `name = value` to `properties`. */
export function parseProperty(cursor: Cursor, properties: PropertyMap): void {
  const first = cursor.current
  const name = cursor.name('an option name')
  if (properties.has(name)) throw cursor.error(`Multiple definitions for property '${name}'`, first)
  cursor.expect('=')
  properties.set(name, cursor.at('{') ? parseMap(cursor) : parseSimpleValue(cursor))
}

/** Cassandra takes a bare word here only if it is one of its own unreserved keywords. */
function parseSimpleValue(cursor: Cursor): string {
  const { key } = cursor.current
  const bare = UNRESERVED_WORDS.has(key) || (opensBuiltInType(cursor.current) && key !== 'set')
  return bare ? cursor.source(cursor.advance()) : parseConstant(cursor)
}

function parseMap(cursor: Cursor): Map<string, string> {
  const map = new Map<string, string>()
  cursor.bracketed('{', '}', (): void => {
    const first = cursor.current
    const key = parseConstant(cursor)
    if (map.has(key)) throw cursor.error(`Multiple definition for property ${key}`, first)
    cursor.expect(':')
    map.set(key, parseConstant(cursor))
  })
  return map
}

function parseConstant(cursor: Cursor): string {
  const literal = acceptLiteral(cursor)
  if (literal !== undefined) return literal.text
  const mayBeText = cursor.current.kind === 'word' || cursor.current.kind === 'quoted-name'
  throw cursor.unexpected('a constant', mayBeText ? 'Text goes in single quotes' : undefined)
}
