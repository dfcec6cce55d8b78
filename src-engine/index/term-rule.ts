import { analyze, createAnalyzer } from '../analysis'
import { sasiSettings } from '../schema'
import type { ColumnDefinition, IndexDefinition } from '../schema'
import { toBinary } from '../storage'
import type { Binary } from '../storage'
import { ByteWriter, isText, typeOf } from '../types'

/** The bytes are only valid during the call. */
export type TokenSink = (bytes: Uint8Array, start: number, end: number) => void

/** How an index turns a value into terms, and what it keeps beside them. Terms sort as plain bytes. */
export interface TermRule {
  /** Changes whenever a value could give other terms. */
  readonly version: string
  /** Whether terms can be searched by suffix and substring. */
  readonly substrings: boolean
  /** Whether runs of terms get merged postings, which speed up ranges over nearly unique values. */
  readonly mergedRuns: boolean
  split(bytes: Uint8Array, start: number, end: number, sink: TokenSink): void
  /** A token's term, or null to drop it. Absent where every token is its own term. */
  readonly filter?: (token: string) => string | null
  /** Both steps at once. */
  terms(value: Uint8Array): Binary[]
}

function utf8(text: string): Binary {
  return Buffer.byteLength(text) === text.length ? text : Buffer.from(text).toString('latin1')
}

export function termRule(index: IndexDefinition, column: ColumnDefinition): TermRule {
  const { mode, literal, analyzer: spec } = sasiSettings(column.type, index.options)
  const mergedRuns = mode === 'SPARSE'
  if (isText(column.type)) {
    const analyzer = createAnalyzer(spec)
    return {
      version: analyzer.version,
      substrings: literal && mode === 'CONTAINS',
      mergedRuns,
      split: (bytes, start, end, sink): void => analyzer.split(bytes, start, end, (from, to) => sink(bytes, from, to)),
      filter: analyzer.filter,
      terms: (value): Binary[] => analyze(analyzer, value).map(utf8),
    }
  }

  const type = typeOf(column.type)
  const ordered = new ByteWriter()
  const order = (bytes: Uint8Array, start: number, end: number): void => {
    ordered.length = 0
    type.writeOrdered(bytes, start, end, ordered)
  }
  return {
    version: 'ordered',
    substrings: false,
    mergedRuns,
    split(bytes, start, end, sink): void {
      order(bytes, start, end)
      sink(ordered.bytes, 0, ordered.length)
    },
    terms(value): Binary[] {
      order(value, 0, value.length)
      return [toBinary(ordered.bytes, 0, ordered.length)]
    },
  }
}
