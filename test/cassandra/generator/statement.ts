/** A part that shrinking may take out. Parts with the same tag go together; a column's parts are tagged with its name. */
export interface Part {
  readonly text: string
  readonly tag: string
}

interface Clause {
  readonly before: string
  readonly parts: readonly Part[]
  readonly separator: string
}

export type Cql = readonly (string | Clause)[]

export interface Statement {
  readonly cql: Cql
  /** What the statement exercises. The first is its kind. */
  readonly features: readonly string[]
  readonly pageSize?: number
}

export function part(text: string, tag = text): Part {
  return { text, tag }
}

/** A clause with no parts leaves no text. */
export function clause(before: string, parts: readonly (Part | string)[], separator = ', '): Clause {
  return { before, separator, parts: parts.map((each) => (typeof each === 'string' ? part(each) : each)) }
}

export function optional(text: string | false) {
  return clause(' ', text ? [text] : [])
}

export function statement(cql: string | Cql, ...features: string[]): Statement {
  return { cql: typeof cql === 'string' ? [cql] : cql, features }
}

export function textOf({ cql }: Pick<Statement, 'cql'>) {
  const spell = ({ before, parts, separator }: Clause) =>
    parts.length === 0 ? '' : before + parts.map(({ text }) => text).join(separator)
  return cql.map((piece) => (typeof piece === 'string' ? piece : spell(piece))).join('')
}

export function tagsOf({ cql }: Statement) {
  return [...new Set(cql.flatMap((piece) => (typeof piece === 'string' ? [] : piece.parts.map(({ tag }) => tag))))]
}

export function without(whole: Statement, tag: string): Statement {
  const cql = whole.cql.map((piece) =>
    typeof piece === 'string' ? piece : { ...piece, parts: piece.parts.filter((each) => each.tag !== tag) },
  )
  return { ...whole, cql }
}
