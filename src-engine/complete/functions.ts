import { SCALAR_TYPE_WORDS } from '../cql'
import { offer, type CompletionOption } from './completion'
import { qualifier, type Context } from './context'

/** Each function's parameters. The spellings without underscores, which Cassandra 5.0 deprecates, are left out. */
type Signatures = Readonly<Record<string, string>>

const ONLY_SELECTED: Signatures = {
  count: '* or column',
  min: 'column',
  max: 'column',
  sum: 'column',
  avg: 'column',
  ttl: 'column',
  writetime: 'column',
  maxwritetime: 'column',
}

const NEVER_SELECTED: Signatures = { from_json: 'text' }

function each(names: string, parameters: string): Signatures {
  return Object.fromEntries(names.split(' ').map((name) => [name, parameters]))
}

const ANYWHERE: Signatures = {
  token: 'partition key',
  cast: 'value AS type',
  ...each('uuid now current_timeuuid current_timestamp current_date current_time', ''),
  ...each('to_date to_timestamp to_unix_timestamp', 'time'),
  ...each('min_timeuuid max_timeuuid', 'timestamp'),
  floor: 'time, duration',
  ...each('abs exp log log10 round', 'number'),
  ...each('map_keys map_values', 'map'),
  ...each('collection_count collection_min collection_max collection_sum collection_avg', 'collection'),
  ...each('similarity_cosine similarity_dot_product similarity_euclidean', 'vector, vector'),
  ...each('to_json mask_null mask_default mask_hash', 'value'),
  mask_replace: 'value, replacement',
  ...each('mask_inner mask_outer', 'text, begin, end'),
  ...Object.fromEntries(
    [...SCALAR_TYPE_WORDS]
      .filter((type) => type !== 'blob')
      .flatMap((type) => [
        [`blob_as_${type}`, 'blob'],
        [`${type}_as_blob`, type],
      ]),
  ),
}

export function functions(context: Context): CompletionOption[] {
  const { roles, verb } = context
  if (!roles.has('a function name') || verb.startsWith('desc') || qualifier(context) !== undefined) return []
  const selected = !roles.has('a value')
  return Object.entries({ ...(selected ? ONLY_SELECTED : NEVER_SELECTED), ...ANYWHERE }).map(([name, parameters]) =>
    offer('function', name, `(${parameters})`, parameters === '' ? `${name}()` : `${name}(`),
  )
}
