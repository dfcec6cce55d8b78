import type { TypeSpec } from '../types'

// A syntax tree is immutable plain data. Names are as the schema stores them: lowercased unless they were quoted.
// The parser knows no schema and no functions, so whoever runs a statement resolves names and checks types.

export interface QualifiedName {
  readonly keyspace: string | undefined
  readonly name: string
}

export type LiteralType = 'string' | 'integer' | 'float' | 'boolean' | 'uuid' | 'hex' | 'duration'

export interface Literal {
  readonly kind: 'literal'
  readonly type: LiteralType
  /**
   * A string's content, without quotes or escapes. `true` and `false` in lowercase; `NaN`, `Infinity` and
   * `-Infinity`, which are floats, in just these spellings. Anything else as written, with its sign or `0x`.
   */
  readonly text: string
}

export interface NullTerm {
  readonly kind: 'null'
}

export interface Marker {
  readonly kind: 'marker'
  /** Its place among the statement's markers, from 0. Each use of a name has a place of its own. */
  readonly index: number
  /** Undefined for `?`. */
  readonly name: string | undefined
}

/** `{}` is a set with no elements, which also stands for the empty map. */
export interface ListOrSetTerm {
  readonly kind: 'list' | 'set'
  readonly elements: readonly Term[]
}

export interface MapTerm {
  readonly kind: 'map'
  readonly entries: readonly (readonly [key: Term, value: Term])[]
}

/** `(1, 2)`. As in Cassandra, `(1)` is a tuple too, and stands for its element where no tuple is expected. */
export interface TupleTerm {
  readonly kind: 'tuple'
  readonly elements: readonly Term[]
}

/** `(int) 1`: it states the term's type, and converts nothing. */
export interface TypeHint {
  readonly kind: 'hint'
  readonly type: TypeSpec
  readonly term: Term
}

export interface FunctionCall<Argument> {
  readonly kind: 'call'
  readonly keyspace: string | undefined
  readonly name: string
  readonly args: readonly Argument[]
}

export type Term = Literal | NullTerm | Marker | ListOrSetTerm | MapTerm | TupleTerm | TypeHint | FunctionCall<Term>

export type Comparison = '=' | '!=' | '<' | '<=' | '>' | '>='

/** What follows IN: its values, or one marker for the whole list. */
export type InValues = { readonly kind: 'values'; readonly terms: readonly Term[] } | Marker

export type Relation =
  | {
      readonly kind: 'column'
      readonly column: string
      readonly operator: Comparison | 'LIKE' | 'CONTAINS' | 'CONTAINS KEY'
      readonly value: Term
    }
  | { readonly kind: 'in'; readonly column: string; readonly values: InValues }
  /** `m[key] = value` */
  | {
      readonly kind: 'entry'
      readonly column: string
      readonly key: Term
      readonly operator: Comparison
      readonly value: Term
    }
  | { readonly kind: 'token'; readonly columns: readonly string[]; readonly operator: Comparison; readonly value: Term }
  /** `(a, b) > (1, 2)` */
  | {
      readonly kind: 'tuple'
      readonly columns: readonly string[]
      readonly operator: Comparison
      readonly value: TupleTerm | Marker
    }
  /** `(a, b) IN ((1, 2), (3, 4))`: each of the terms is a tuple or a marker. */
  | { readonly kind: 'tuple-in'; readonly columns: readonly string[]; readonly values: InValues }

/** An integer literal or a marker: all that LIMIT, TTL and TIMESTAMP take. */
export type IntegerTerm = Literal | Marker

export type Selector =
  | { readonly kind: 'column'; readonly name: string }
  /** `count(*)`. `count(1)` is a call with a term for its argument. */
  | { readonly kind: 'count-rows' }
  /** Also `token(..)`, `writetime(..)`, `maxwritetime(..)` and `ttl(..)`. The last three always hold one column. */
  | FunctionCall<Selector>
  | { readonly kind: 'term'; readonly term: Term }

export interface SelectItem {
  readonly selector: Selector
  readonly alias: string | undefined
}

export interface Ordering {
  readonly column: string
  readonly descending: boolean
}

export interface SelectStatement {
  readonly kind: 'select'
  readonly table: QualifiedName
  readonly json: boolean
  readonly distinct: boolean
  /** Empty for `*`. */
  readonly items: readonly SelectItem[]
  readonly where: readonly Relation[]
  readonly orderBy: readonly Ordering[]
  readonly perPartitionLimit: IntegerTerm | undefined
  readonly limit: IntegerTerm | undefined
  readonly allowFiltering: boolean
}

export interface Using {
  readonly ttl: IntegerTerm | undefined
  readonly timestamp: IntegerTerm | undefined
}

/** The parser checks neither that there is a value for each column, nor that the columns differ. */
export interface InsertStatement {
  readonly kind: 'insert'
  readonly table: QualifiedName
  readonly columns: readonly string[]
  readonly values: readonly Term[]
  readonly using: Using
}

export type Assignment =
  /**
   * set: `c = t`. add: `c = c + t`, `c += t`, and `c = c -1` with its negative literal. prepend: `c = t + c`.
   * subtract: `c = c - t` and `c -= t`.
   */
  | { readonly kind: 'set' | 'add' | 'prepend' | 'subtract'; readonly column: string; readonly value: Term }
  /** `c[key] = value` */
  | { readonly kind: 'set-element'; readonly column: string; readonly key: Term; readonly value: Term }

/** The parser has refused a `set` beside another assignment to the same column. */
export interface UpdateStatement {
  readonly kind: 'update'
  readonly table: QualifiedName
  readonly using: Using
  readonly assignments: readonly Assignment[]
  readonly where: readonly Relation[]
}

/** `c`, or `c[key]`. */
export interface Deletion {
  readonly column: string
  readonly key: Term | undefined
}

export interface DeleteStatement {
  readonly kind: 'delete'
  readonly table: QualifiedName
  /** Empty where whole rows go. */
  readonly deletions: readonly Deletion[]
  /** Never with a TTL. */
  readonly using: Using
  readonly where: readonly Relation[]
}

export type WriteStatement = InsertStatement | UpdateStatement | DeleteStatement

export interface BatchStatement {
  readonly kind: 'batch'
  readonly type: 'logged' | 'unlogged' | 'counter'
  /** A TTL parses here, as in Cassandra, and is refused when the batch runs. */
  readonly using: Using
  readonly statements: readonly WriteStatement[]
}

/** `name = value` after WITH. A value is the text of a constant or of a bare word, or a map of such texts. */
export type Properties = ReadonlyMap<string, string | ReadonlyMap<string, string>>

export interface CreateKeyspaceStatement {
  readonly kind: 'create-keyspace'
  readonly keyspace: string
  readonly ifNotExists: boolean
  readonly properties: Properties
}

export interface AlterKeyspaceStatement {
  readonly kind: 'alter-keyspace'
  readonly keyspace: string
  readonly ifExists: boolean
  readonly properties: Properties
}

export interface DropKeyspaceStatement {
  readonly kind: 'drop-keyspace'
  readonly keyspace: string
  readonly ifExists: boolean
}

export interface ColumnDeclaration {
  readonly name: string
  readonly type: TypeSpec
  readonly static: boolean
}

export interface PrimaryKey {
  readonly partition: readonly string[]
  readonly clustering: readonly string[]
}

export interface CreateTableStatement {
  readonly kind: 'create-table'
  readonly table: QualifiedName
  readonly ifNotExists: boolean
  readonly columns: readonly ColumnDeclaration[]
  /** Each PRIMARY KEY that was written. A valid table has one. */
  readonly primaryKeys: readonly PrimaryKey[]
  readonly clusteringOrder: readonly Ordering[]
  readonly properties: Properties
}

export type TableChange =
  | { readonly kind: 'add'; readonly ifNotExists: boolean; readonly columns: readonly ColumnDeclaration[] }
  | {
      readonly kind: 'drop'
      readonly ifExists: boolean
      readonly columns: readonly string[]
      readonly timestamp: string | undefined
    }
  | {
      readonly kind: 'rename'
      readonly ifExists: boolean
      readonly renames: readonly (readonly [from: string, to: string])[]
    }
  | { readonly kind: 'options'; readonly properties: Properties }

export interface AlterTableStatement {
  readonly kind: 'alter-table'
  readonly table: QualifiedName
  readonly ifExists: boolean
  readonly change: TableChange
}

export interface DropTableStatement {
  readonly kind: 'drop-table'
  readonly table: QualifiedName
  readonly ifExists: boolean
}

export interface IndexTarget {
  readonly column: string
  /** `simple` is the bare column; the rest are `KEYS(c)` and so on. */
  readonly kind: 'simple' | 'keys' | 'values' | 'entries' | 'full'
}

export interface CreateIndexStatement {
  readonly kind: 'create-index'
  readonly name: QualifiedName | undefined
  readonly table: QualifiedName
  readonly custom: boolean
  readonly ifNotExists: boolean
  readonly targets: readonly IndexTarget[]
  /** The class after USING. */
  readonly using: string | undefined
  readonly properties: Properties
}

export interface DropIndexStatement {
  readonly kind: 'drop-index'
  readonly index: QualifiedName
  readonly ifExists: boolean
}

export type SchemaStatement =
  | CreateKeyspaceStatement
  | AlterKeyspaceStatement
  | DropKeyspaceStatement
  | CreateTableStatement
  | AlterTableStatement
  | DropTableStatement
  | CreateIndexStatement
  | DropIndexStatement

export interface UseStatement {
  readonly kind: 'use'
  readonly keyspace: string
}

export interface TruncateStatement {
  readonly kind: 'truncate'
  readonly table: QualifiedName
}

export interface MaintenanceStatement {
  readonly kind: 'flush' | 'compact'
  /** Undefined for every table. */
  readonly table: QualifiedName | undefined
}

export interface RebuildIndexStatement {
  readonly kind: 'rebuild-index'
  readonly index: QualifiedName
}

export interface CopyFromStatement {
  readonly kind: 'copy-from'
  readonly table: QualifiedName
  /** Undefined where no list was given. */
  readonly columns: readonly string[] | undefined
  readonly file: string
  /** By lowercased name. The parser knows no option, so it takes any. */
  readonly options: ReadonlyMap<string, string>
}

export type Statement =
  | SelectStatement
  | WriteStatement
  | BatchStatement
  | SchemaStatement
  | UseStatement
  | TruncateStatement
  | MaintenanceStatement
  | RebuildIndexStatement
  | CopyFromStatement

export interface ParsedStatement {
  readonly statement: Statement
  /** Each bind marker's name in order, or undefined for `?`. */
  readonly markers: readonly (string | undefined)[]
}
