import { SCALAR_KINDS } from '../types'

export { RESERVED_WORDS } from '../types'

function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/))
}

export const SCALAR_TYPE_WORDS: ReadonlySet<string> = new Set([...SCALAR_KINDS, 'varchar'])

/** The types that take others in angle brackets. */
export const GENERIC_TYPE_WORDS: ReadonlySet<string> = words('frozen list map set tuple vector')

/** Valid names for anything but a user type, which takes them only in double quotes. */
export const NOT_TYPE_NAMES: ReadonlySet<string> = new Set([
  ...SCALAR_TYPE_WORDS,
  ...words('bitstring byte cast complex count distinct enum interval json macaddr maxwritetime ttl writetime'),
])

/** Cassandra 5.0's other keywords, types aside. Each is also a valid name. */
export const UNRESERVED_WORDS: ReadonlySet<string> = words(
  `access aggregate aggregates all ann as called cast cidrs cluster clustering compact contains count custom datacenters
  default distinct exists filtering finalfunc function functions group hashed identity initcond input internals json key
  keys keyspaces language like login masked maxwritetime mbean mbeans nologin nosuperuser only options partition
  password per permission permissions replace returns role roles select_masked sfunc static storage stype superuser
  tables trigger ttl type types unmask unset user users values writetime`,
)

/** The words of statements that Cassandra's server lacks. Each is also a valid name. */
export const SIBYL_WORDS: ReadonlySet<string> = words('analyze copy explain flush rebuild')
