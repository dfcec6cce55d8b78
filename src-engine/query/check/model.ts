import type { TextPosition } from '../../errors'
import type { TypeSpec } from '../../types'

/** Offsets in the script, in UTF-16 units. */
export interface Span {
  readonly from: number
  readonly to: number
}

export interface TextEdit extends Span {
  readonly insert: string
}

export type Fix =
  /** The edits are in order, and do not overlap. */
  | { readonly kind: 'edit'; readonly label: string; readonly edits: readonly TextEdit[] }
  /** The table and the column exist in the directory. */
  | {
      readonly kind: 'index'
      readonly label: string
      readonly keyspace: string
      readonly table: string
      readonly column: string
    }

export interface Problem extends Span {
  readonly severity: 'error' | 'warning' | 'info'
  readonly message: string
  readonly fixes: readonly Fix[]
}

export interface TypedMarker extends Span {
  /** What its value is given to: a column, `value(tags)` or `[limit]`. */
  readonly receiver: string
  readonly type: TypeSpec
  /** Whether it stands for all the values after IN, each of the type. */
  readonly many: boolean
}

export interface StatementToCheck {
  readonly text: string
  readonly position: TextPosition
  /** Set where only its effect on the later statements is wanted. */
  readonly quiet?: boolean
}

export interface CheckRequest {
  /** The one in use before the first statement. */
  readonly keyspace?: string
  readonly statements: readonly StatementToCheck[]
}

export interface CheckReport {
  readonly problems: readonly Problem[]
  /** A marker is left out if an error keeps its type from being known. */
  readonly markers: readonly TypedMarker[]
}
