import type { ScalarKind } from '../types'

// A syntax tree is immutable plain data. Names are as the schema stores them: lowercased unless they were quoted.
// The parser knows no schema and no functions, so whoever runs a statement resolves names and checks types.

export interface QualifiedName {
  readonly keyspace: string | undefined
  readonly name: string
}

/**
 * A type as it was written, which `resolveType` checks and turns into a `TypeSpec`. `frozen` is true just where
 * `frozen<..>` directly encloses the type, so the resolver freezes what lies deeper. The parser refuses only `frozen`
 * around a scalar.
 */
export type TypeSyntax =
  | { readonly kind: ScalarKind }
  | { readonly kind: 'list' | 'set'; readonly element: TypeSyntax; readonly frozen: boolean }
  | { readonly kind: 'map'; readonly key: TypeSyntax; readonly value: TypeSyntax; readonly frozen: boolean }
  | { readonly kind: 'tuple'; readonly elements: readonly TypeSyntax[] }
  | { readonly kind: 'vector'; readonly element: TypeSyntax; readonly dimension: number }
  | { readonly kind: 'udt'; readonly keyspace: string | undefined; readonly name: string; readonly frozen: boolean }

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

/** `{street: 'x', zip: 1}`. The parser does not check that the fields differ. */
export interface UserTypeTerm {
  readonly kind: 'udt'
  readonly fields: readonly (readonly [name: string, value: Term])[]
}

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%'

export interface Arithmetic<Operand> {
  readonly kind: 'arithmetic'
  readonly operator: ArithmeticOperator
  readonly left: Operand
  readonly right: Operand
}

/** `-x`. A number's own sign is part of its literal. */
export interface Negation<Operand> {
  readonly kind: 'negation'
  readonly operand: Operand
}

/** `CAST(x AS int)` */
export interface Cast<Operand> {
  readonly kind: 'cast'
  readonly operand: Operand
  readonly type: { readonly kind: ScalarKind }
  /** Set where `text` was spelled `varchar`, to which Cassandra has no casts. */
  readonly varchar?: true
}

/** `(int) 1`: it states the term's type, and converts nothing. */
export interface TypeHint {
  readonly kind: 'hint'
  readonly type: TypeSyntax
  readonly term: Term
}

export interface FunctionCall<Argument> {
  readonly kind: 'call'
  readonly keyspace: string | undefined
  readonly name: string
  readonly args: readonly Argument[]
}

export type Term =
  | Literal
  | NullTerm
  | Marker
  | ListOrSetTerm
  | MapTerm
  | TupleTerm
  | UserTypeTerm
  | TypeHint
  | FunctionCall<Term>
  | Arithmetic<Term>
  | Negation<Term>
  | Cast<Term>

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
  /** `c IS NOT NULL` parses in any WHERE clause, though only a view's may hold it. */
  | { readonly kind: 'not-null'; readonly column: string }

/** An integer literal or a marker: all that LIMIT, TTL and TIMESTAMP take. */
export type IntegerTerm = Literal | Marker

export type Selector =
  | { readonly kind: 'column'; readonly name: string }
  /** `count(*)`. `count(1)` is a call with a term for its argument. */
  | { readonly kind: 'count-rows' }
  /** Also `token(..)`, `writetime(..)`, `maxwritetime(..)` and `ttl(..)`. The last three hold one column, or a part of one. */
  | FunctionCall<Selector>
  /** The term is a literal, null or a marker. Anything that holds other values is one of the selectors below. */
  | { readonly kind: 'term'; readonly term: Term }
  | Arithmetic<Selector>
  | Negation<Selector>
  | Cast<Selector>
  /** `(int) x` */
  | { readonly kind: 'hint'; readonly type: TypeSyntax; readonly operand: Selector }
  /** `u.f` */
  | { readonly kind: 'field'; readonly operand: Selector; readonly field: string }
  /** `c[key]` */
  | { readonly kind: 'element'; readonly operand: Selector; readonly key: Term }
  /** `c[from..to]`, with at least one of the two. */
  | {
      readonly kind: 'slice'
      readonly operand: Selector
      readonly from: Term | undefined
      readonly to: Term | undefined
    }
  /** A tuple of one stands for its element where no tuple is expected: it is how `(a + b) * c` parses. */
  | { readonly kind: 'list' | 'set' | 'tuple'; readonly elements: readonly Selector[] }
  /**
   * A map or a user type's literal: only the expected type tells which. For a user type each key must be a `column`,
   * whose name is the field's. `{}` is a set with no elements, as among terms.
   */
  | { readonly kind: 'map'; readonly entries: readonly (readonly [key: Selector, value: Selector])[] }

export interface SelectItem {
  readonly selector: Selector
  readonly alias: string | undefined
}

export interface Ordering {
  readonly column: string
  readonly descending: boolean
  /** The vector after ANN OF. Only a SELECT has one. */
  readonly annOf?: Term
}

export interface SelectStatement {
  readonly kind: 'select'
  readonly table: QualifiedName
  readonly json: boolean
  readonly distinct: boolean
  /** Empty for `*`. */
  readonly items: readonly SelectItem[]
  readonly where: readonly Relation[]
  readonly groupBy: readonly Selector[]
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
  /** Set for INSERT JSON, whose `columns` and `values` are empty. */
  readonly json?: JsonRow
  readonly ifNotExists: boolean
  readonly using: Using
}

export interface JsonRow {
  /** A string literal or a marker. */
  readonly value: Literal | Marker
  /** What a column that the JSON leaves out is given. */
  readonly omitted: 'null' | 'unset'
}

/** What a condition tests: `c`, `c[key]` or `c.field`. At most one of `key` and `field` is set. */
export interface ConditionTarget {
  readonly column: string
  readonly key?: Term
  readonly field?: string
}

/** One of the tests after IF. Only a whole column takes CONTAINS and CONTAINS KEY. */
export type Condition = ConditionTarget &
  (
    | { readonly operator: Comparison | 'CONTAINS' | 'CONTAINS KEY'; readonly value: Term }
    | { readonly operator: 'IN'; readonly values: InValues }
  )

/** A statement has IF EXISTS, or conditions, or neither. */
export interface Conditional {
  readonly ifExists: boolean
  readonly conditions: readonly Condition[]
}

export type Assignment =
  /**
   * set: `c = t`. add: `c = c + t`, `c += t`, and `c = c -1` with its negative literal. prepend: `c = t + c`.
   * subtract: `c = c - t` and `c -= t`.
   */
  | { readonly kind: 'set' | 'add' | 'prepend' | 'subtract'; readonly column: string; readonly value: Term }
  /** `c[key] = value` */
  | { readonly kind: 'set-element'; readonly column: string; readonly key: Term; readonly value: Term }
  /** `c.field = value` */
  | { readonly kind: 'set-field'; readonly column: string; readonly field: string; readonly value: Term }

/** The parser has refused a `set` beside another assignment to the same column, and a field that is set twice. */
export interface UpdateStatement extends Conditional {
  readonly kind: 'update'
  readonly table: QualifiedName
  readonly using: Using
  readonly assignments: readonly Assignment[]
  readonly where: readonly Relation[]
}

/** `c`, `c[key]` or `c.field`. */
export interface Deletion {
  readonly column: string
  readonly key: Term | undefined
  readonly field?: string
}

export interface DeleteStatement extends Conditional {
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
  readonly type: TypeSyntax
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

export interface FieldDeclaration {
  readonly name: string
  readonly type: TypeSyntax
}

export interface CreateTypeStatement {
  readonly kind: 'create-type'
  readonly type: QualifiedName
  readonly ifNotExists: boolean
  readonly fields: readonly FieldDeclaration[]
}

export type TypeChange =
  | { readonly kind: 'add'; readonly ifNotExists: boolean; readonly field: FieldDeclaration }
  | {
      readonly kind: 'rename'
      readonly ifExists: boolean
      readonly renames: readonly (readonly [from: string, to: string])[]
    }
  /** `ALTER f TYPE t` parses, as in Cassandra, and is refused when it runs. */
  | { readonly kind: 'alter'; readonly field: FieldDeclaration }

export interface AlterTypeStatement {
  readonly kind: 'alter-type'
  readonly type: QualifiedName
  readonly ifExists: boolean
  readonly change: TypeChange
}

export interface DropTypeStatement {
  readonly kind: 'drop-type'
  readonly type: QualifiedName
  readonly ifExists: boolean
}

export interface CreateViewStatement {
  readonly kind: 'create-view'
  readonly view: QualifiedName
  readonly ifNotExists: boolean
  readonly base: QualifiedName
  /** Empty for `*`. Any selector parses, though a view takes only plain columns. */
  readonly items: readonly SelectItem[]
  /** Empty where there is no WHERE. The parser has refused markers. */
  readonly where: readonly Relation[]
  readonly primaryKey: PrimaryKey
  readonly clusteringOrder: readonly Ordering[]
  readonly properties: Properties
}

export interface AlterViewStatement {
  readonly kind: 'alter-view'
  readonly view: QualifiedName
  readonly ifExists: boolean
  readonly properties: Properties
}

export interface DropViewStatement {
  readonly kind: 'drop-view'
  readonly view: QualifiedName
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
  | CreateTypeStatement
  | AlterTypeStatement
  | DropTypeStatement
  | CreateViewStatement
  | AlterViewStatement
  | DropViewStatement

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

export interface CopyStatement {
  readonly kind: 'copy-from' | 'copy-to'
  readonly table: QualifiedName
  /** Undefined where no list was given. */
  readonly columns: readonly string[] | undefined
  readonly file: string
  /** By lowercased name. The parser knows no option, so it takes any. */
  readonly options: ReadonlyMap<string, string>
}

/** COPY TO STDOUT. */
export interface CopyOutStatement extends Omit<CopyStatement, 'kind' | 'file'> {
  readonly kind: 'copy-out'
}

export type DescribeTarget =
  | { readonly kind: 'cluster' | 'keyspaces' | 'tables' | 'types' | 'functions' | 'aggregates' }
  /** FULL adds the system keyspaces. */
  | { readonly kind: 'schema'; readonly full: boolean }
  /** With no name it is the keyspace in use. ONLY leaves out what the keyspace holds. */
  | { readonly kind: 'keyspace'; readonly keyspace: string | undefined; readonly only: boolean }
  /** `any` is a bare name: that of a keyspace, a table, an index or a view. */
  | {
      readonly kind: 'table' | 'index' | 'view' | 'type' | 'function' | 'aggregate' | 'any'
      readonly name: QualifiedName
    }

export interface DescribeStatement {
  readonly kind: 'describe'
  readonly target: DescribeTarget
  /** WITH INTERNALS */
  readonly internals: boolean
}

export interface ExplainStatement {
  readonly kind: 'explain'
  readonly analyze: boolean
  readonly statement: SelectStatement | WriteStatement | BatchStatement
  /** That of `statement`, without its semicolon. */
  readonly text: string
}

export type Statement =
  | ExplainStatement
  | SelectStatement
  | WriteStatement
  | BatchStatement
  | SchemaStatement
  | UseStatement
  | TruncateStatement
  | MaintenanceStatement
  | RebuildIndexStatement
  | CopyStatement
  | CopyOutStatement
  | DescribeStatement

export interface ParsedStatement {
  readonly statement: Statement
  /** Each bind marker's name in order, or undefined for `?`. */
  readonly markers: readonly (string | undefined)[]
}
