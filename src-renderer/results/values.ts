import type { HexValue, TextSpan } from '../../src-engine/query/browse/model'
import { fromHex, typeOf, type TypeSpec } from '../../src-engine/types'
import type { ResultColumn } from '../../src-main/workbench/api'

export interface GridColumn extends ResultColumn {
  readonly spec: TypeSpec
}

export interface TextPiece {
  readonly text: string
  readonly matched: boolean
}

/** The engine's own spelling, which no time zone or locale changes. */
export function textOf(spec: TypeSpec, value: HexValue): string | null {
  return value === null ? null : typeOf(spec).format(fromHex(value))
}

export function literalOf(spec: TypeSpec, value: HexValue): string {
  return value === null ? 'null' : typeOf(spec).literal(fromHex(value))
}

/** Cuts `text` at the edges of `spans`, which are in order. No piece is empty. */
export function piecesOf(text: string, spans: readonly TextSpan[] = []): TextPiece[] {
  const edges = [0, ...spans.flat(), text.length]
  return edges
    .slice(1)
    .map((to: number, place: number) => ({ text: text.slice(edges[place], to), matched: place % 2 === 1 }))
    .filter((piece: TextPiece) => piece.text !== '')
}
