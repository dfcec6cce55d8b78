/** A history is plain data: a table, and the steps that are taken on it. */

export type Scalar = number | string
/** A set or a list is an array, and a map an array of entries. */
export type Value = null | Scalar | Scalar[] | Scalar[][]
export type Row = Record<string, Value>

export interface Column {
  readonly name: string
  readonly type: 'int' | 'bigint' | 'text' | 'set<int>' | 'list<int>' | 'map<text, int>'
  readonly role: 'partition' | 'clustering' | 'static' | 'regular'
  readonly descending?: boolean
}

export interface Table {
  readonly columns: Column[]
  readonly gcGraceSeconds: number
  readonly defaultTtl: number
}

/** The column that histories drop and add again. */
export const OPTIONAL = 'extra'

export interface Index {
  readonly name: string
  readonly column: string
  readonly mode: 'PREFIX' | 'CONTAINS' | 'SPARSE'
  readonly analyzer?: 'ignore-case' | 'words' | 'delimiter'
}

export type Comparison = '=' | '<' | '<=' | '>' | '>='
export type Like = 'whole' | 'prefix' | 'suffix' | 'substring'

export type Predicate =
  | { readonly column: string; readonly op: Comparison | Like | 'CONTAINS' | 'CONTAINS KEY'; readonly value: Scalar }
  | { readonly column: string; readonly op: 'IN'; readonly value: Scalar[] }

export interface Change {
  readonly column: string
  /** `erase` is the one change that DELETE makes. */
  readonly op: 'set' | 'add' | 'prepend' | 'remove' | 'erase'
  /** A map key or a list position, where one element is set or erased. */
  readonly element?: Scalar
  readonly value: Value
}

export interface Write {
  readonly kind: 'insert' | 'update' | 'delete'
  readonly where: Predicate[]
  /** A DELETE with none removes whole rows. */
  readonly changes: Change[]
  readonly timestamp?: number
  readonly ttl?: number
}

export interface Query {
  readonly kind: 'query'
  /** Column names, `ttl(name)`, or `count(*)` alone. None means `*`. */
  readonly select: string[]
  readonly where: Predicate[]
  readonly reversed?: boolean
  readonly limit?: number
  readonly pageSize?: number
  /** Done after the first page. */
  readonly interruption?: 'FLUSH' | 'COMPACT' | 'reopen'
}

export type Step =
  | Write
  | Query
  | { readonly kind: 'batch'; readonly writes: Write[] }
  | { readonly kind: 'copy'; readonly columns: string[]; readonly rows: (Scalar | null)[][] }
  | { readonly kind: 'create-index' | 'drop-index' | 'rebuild-index'; readonly index: Index }
  | { readonly kind: 'sleep'; readonly seconds: number }
  | { readonly kind: 'flush' | 'compact' | 'truncate' | 'reopen' | 'add-column' | 'drop-column' }

export interface History {
  readonly table: Table
  readonly steps: Step[]
}

export function columnsOf(table: Table, ...roles: Column['role'][]) {
  return table.columns.filter(({ role }) => roles.includes(role))
}

export function columnNamed(table: Table, name: string) {
  return table.columns.find((column) => column.name === name) as Column
}

export function isCollection({ type }: Column) {
  return type.includes('<')
}

export function isLike(op: string): op is Like {
  return ['whole', 'prefix', 'suffix', 'substring'].includes(op)
}
