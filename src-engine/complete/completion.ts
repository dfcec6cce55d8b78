export type CompletionKind =
  | 'keyword'
  | 'keyspace'
  | 'table'
  | 'view'
  | 'type'
  | 'index'
  | 'column'
  | 'field'
  | 'function'
  /** The name of an option of a keyspace, a table, an index or COPY. */
  | 'option'
  /** An option's value, an index class or a constant. */
  | 'value'

export interface CompletionOption {
  /** To show, and to match against what is typed from `from` on. */
  readonly label: string
  /** Takes the place of the text between `from` and `to`. */
  readonly insert: string
  readonly kind: CompletionKind
  /** A few words beside the label: a column's type, or what an option does. */
  readonly detail?: string
}

export interface Completion {
  /** The word at the cursor, or the inside of the string there. Both are the cursor's offset where there is neither. */
  readonly from: number
  readonly to: number
  /** All that fits there, whatever letters are typed already. Names come first, then keywords, then functions. */
  readonly options: readonly CompletionOption[]
}

export function offer(kind: CompletionKind, label: string, detail?: string, insert: string = label): CompletionOption {
  return detail === undefined ? { label, insert, kind } : { label, insert, kind, detail }
}
