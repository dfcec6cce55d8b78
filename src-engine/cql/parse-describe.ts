import type { DescribeStatement, DescribeTarget } from './ast'
import { acceptTableWord, parseTableName, type Cursor } from './cursor'
import { parseUserTypeName } from './parse-type'
import { isName } from './scanner'

const LISTINGS = ['cluster', 'keyspaces', 'tables', 'types', 'functions', 'aggregates'] as const

/** What follows DESCRIBE. */
export function parseDescribe(cursor: Cursor): DescribeStatement {
  return { kind: 'describe', target: parseTarget(cursor), internals: cursor.acceptPhrase('with', 'internals') }
}

function parseTarget(cursor: Cursor): DescribeTarget {
  if (cursor.accept('schema')) return { kind: 'schema', full: false }
  if (cursor.acceptPhrase('full', 'schema')) return { kind: 'schema', full: true }
  if (acceptTableWord(cursor)) return { kind: 'table', name: parseTableName(cursor) }
  if (cursor.accept('index')) return { kind: 'index', name: cursor.qualifiedName('an index name') }
  if (cursor.acceptPhrase('materialized', 'view')) return { kind: 'view', name: cursor.qualifiedName('a view name') }

  // ONLY, TYPE, FUNCTION and AGGREGATE are names too, so what follows tells which they are.
  const next = cursor.peek(1)
  const only = next.key === 'keyspace' && cursor.accept('only')
  if (cursor.accept('keyspace')) {
    return { kind: 'keyspace', keyspace: isName(cursor.current) ? cursor.name('a keyspace name') : undefined, only }
  }
  if (cursor.at('columnfamilies') && cursor.accept('columnfamilies')) return { kind: 'tables' }
  const listing = cursor.acceptOneOf(LISTINGS)
  if (listing !== undefined) return { kind: listing }
  if (isName(next)) {
    if (cursor.accept('type')) return { kind: 'type', name: parseUserTypeName(cursor) }
    const kind = cursor.acceptOneOf(['function', 'aggregate'])
    if (kind !== undefined) return { kind, name: cursor.qualifiedName('a function name') }
  }
  return { kind: 'any', name: cursor.qualifiedName('a name') }
}
