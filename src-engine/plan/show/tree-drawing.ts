import { formatMilliseconds } from '../figures'
import type { PlanNode } from '../model'
import { counterTexts, predicateText } from '../text'
import { badgesOf, operatorTime, type Badge } from './badges'
import { layOut, type Box, type Point } from './layout'
import { markup, type Markup } from './markup'
import { outline } from './outline'
import { MONOSPACE, PALETTE } from './palette'
import { rowsText } from './wording'
import { columnsOf, wrap } from './wrap'

/** SVG elements, from the origin to `width` and `height`. */
export interface Drawing {
  readonly width: number
  readonly height: number
  readonly content: Markup
}

export interface TextLine {
  readonly text: string
  readonly color: string
  readonly bold?: boolean
}

/** Text is monospaced, so that it can be measured without a browser. This is the widest of the fonts' cells. */
export const CELL_WIDTH = 7.25
export const LINE_HEIGHT = 17

const CARD_COLUMNS = 46
const PADDING = 10
const CARD_WIDTH = Math.ceil(CARD_COLUMNS * CELL_WIDTH) + 2 * PADDING
const MOST_PREDICATES = 8
const BADGE_HEIGHT = 21

const BADGE_COLORS: Readonly<Record<Badge['kind'], readonly [ink: string, ground: string]>> = {
  slow: [PALETTE.danger, PALETTE.dangerGround],
  misestimated: [PALETTE.warning, PALETTE.warningGround],
}

export function paragraph(text: string, columns: number, mostLines: number, color: string, bold?: boolean): TextLine[] {
  return wrap(text, columns, mostLines).map((line) => ({ text: line, color, bold }))
}

export function drawLines(lines: readonly TextLine[], x: number, top: number): Markup {
  const texts = lines.map(
    ({ text, color, bold }, place) =>
      markup`<text x="${x}" y="${top + 13 + place * LINE_HEIGHT}" fill="${color}"${bold && markup` font-weight="bold"`}>${text}</text>\n`,
  )
  return markup`<g font-family="${MONOSPACE}" font-size="12" xml:space="preserve">\n${texts}</g>\n`
}

function cardLines(node: PlanNode): TextLine[] {
  const { operator, subject, predicates, note, actual } = node
  const lines = (text: string, mostLines: number, color: string, bold?: boolean): TextLine[] =>
    paragraph(text, CARD_COLUMNS, mostLines, color, bold)
  const hidden = predicates.length - MOST_PREDICATES
  return [
    ...lines(`${operator} ${subject}`, 2, PALETTE.text, true),
    ...predicates.slice(0, MOST_PREDICATES).flatMap((predicate) => lines(predicateText(predicate), 4, PALETTE.code)),
    ...lines(hidden > 0 ? `and ${hidden} more` : '', 1, PALETTE.code),
    ...lines(note ?? '', 4, PALETTE.muted),
    ...lines(rowsText(node) + (actual ? ` · ${formatMilliseconds(actual.milliseconds)}` : ''), 2, PALETTE.text),
    ...lines(actual ? counterTexts(actual).join(', ') : '', 4, PALETTE.muted),
  ]
}

function drawBadges(badges: readonly Badge[], top: number): Markup[] {
  let next = PADDING
  return badges.map(({ kind, label }) => {
    const [ink, ground] = BADGE_COLORS[kind]
    const [x, width] = [next, Math.ceil(columnsOf(label) * CELL_WIDTH) + 12]
    next += width + 6
    return markup`<rect x="${x}" y="${top}" width="${width}" height="18" rx="9" fill="${ground}" stroke="${ink}"/>
${drawLines([{ text: label, color: ink }], x + 6, top)}`
  })
}

function drawEdge(points: readonly Point[]): Markup {
  const [x, y] = points[points.length - 1]
  return markup`<polyline points="${points.join(' ')}" fill="none" stroke="${PALETTE.edge}"/>
<path d="M${x} ${y}l4 7h-8z" fill="${PALETTE.edge}"/>\n`
}

/** A card for each operator. A card is a viewport of its own, so no font can draw its text outside it. */
export function drawTree(root: PlanNode): Drawing {
  const total = operatorTime(root)
  const cards = new Map(outline(root).map(({ node }) => [node, cardLines(node)]))
  const textFoot = (node: PlanNode): number => PADDING - 2 + (cards.get(node)?.length ?? 0) * LINE_HEIGHT
  const heightOf = (node: PlanNode): number =>
    textFoot(node) + (badgesOf(node, total).length > 0 ? BADGE_HEIGHT : 0) + PADDING

  const drawCard = ({ node, x, y, height }: Box): Markup => {
    const share = total > 0 ? (node.actual?.milliseconds ?? 0) / total : 0
    return markup`<svg x="${x}" y="${y}" width="${CARD_WIDTH}" height="${height}">
<rect x="0.5" y="0.5" width="${CARD_WIDTH - 1}" height="${height - 1}" rx="6" fill="${PALETTE.panel}" stroke="${PALETTE.border}"/>
<rect x="${PADDING}" y="${height - 3}" width="${Math.round(share * (CARD_WIDTH - 2 * PADDING))}" height="3" fill="${PALETTE.accent}"/>
${drawLines(cards.get(node) ?? [], PADDING, PADDING - 2)}${drawBadges(badgesOf(node, total), textFoot(node) + 3)}</svg>\n`
  }
  const { width, height, boxes, edges } = layOut(root, CARD_WIDTH, heightOf)
  return { width, height, content: markup`${edges.map(drawEdge)}${[...boxes].reverse().map(drawCard)}` }
}
