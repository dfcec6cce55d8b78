import type { BatchStatement, Marker, ParsedStatement, WriteStatement } from '../cql'
import { invalid } from '../errors'
import type { ServedStatement } from './statement'

/** One statement, whose markers are those of the members in turn. */
export function joinBatch(
  type: BatchStatement['type'],
  members: readonly Pick<ServedStatement, 'parsed' | 'origin'>[],
): ParsedStatement {
  const markers: (string | undefined)[] = []
  const statements = members.map(({ parsed, origin }): WriteStatement => {
    const { statement } = parsed
    if (statement.kind !== 'insert' && statement.kind !== 'update' && statement.kind !== 'delete')
      throw invalid('Invalid statement in batch: only UPDATE, INSERT and DELETE statements are allowed.')
    const write = withMarkersFrom(markers.length, statement)
    for (const name of parsed.markers) markers.push(name)
    return { ...write, table: { keyspace: origin.keyspace, name: origin.table } }
  })
  return { statement: { kind: 'batch', type, using: { ttl: undefined, timestamp: undefined }, statements }, markers }
}

/** A copy of a syntax tree, whose markers count from `first`. */
function withMarkersFrom<Node>(first: number, node: Node): Node {
  if (typeof node !== 'object' || node === null) return node
  if (Array.isArray(node)) return node.map((item: unknown) => withMarkersFrom(first, item)) as Node
  if ('kind' in node && node.kind === 'marker') return { ...node, index: first + (node as unknown as Marker).index }
  return Object.fromEntries(Object.entries(node).map(([key, part]) => [key, withMarkersFrom(first, part)])) as Node
}
