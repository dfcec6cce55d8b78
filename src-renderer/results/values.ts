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

/** A cell draws no more than this many characters. Copying and the inspector have them all. */
const DRAWN_LENGTH = 500
/** A match that starts further in than this would lie beyond the column's edge, so the text before it is left out. */
const FURTHEST_MATCH = 60
const BEFORE_MATCH = 20

/** The text as a cell shows it, on one line. */
export function drawnPieces(text: string, spans: readonly TextSpan[] = []): TextPiece[] {
  const first = spans.at(0)?.[0] ?? 0
  const start = first > FURTHEST_MATCH ? first - BEFORE_MATCH : 0
  const pieces = piecesOf(
    text.slice(start, start + DRAWN_LENGTH),
    spans.map(([from, to]: TextSpan) => [from - start, to - start]),
  )
  const cut = (applies: boolean): TextPiece[] => (applies ? [{ text: '…', matched: false }] : [])
  return [...cut(start > 0), ...pieces, ...cut(text.length > start + DRAWN_LENGTH)].map((piece: TextPiece) => ({
    ...piece,
    text: piece.text.replace(/\r\n?|\n/g, '↵'),
  }))
}
