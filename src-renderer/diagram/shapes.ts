import type { ColumnKind } from '../../src-engine/schema'
import { HEAD_HEIGHT, middleOfLine, PADDING, TAG_SCALE } from './cards'
import type { NodeKind } from './graph'
import type { Box, Route } from './layout'

// A diagram as SVG elements, which the screen and an exported picture both draw, each in its own colours.

/** The name of a variable in styles.css. */
export type Ink = 'surface' | 'text' | 'muted' | 'accent' | 'success' | 'warning' | 'syntax-name' | 'syntax-number'

export interface Shape {
  readonly tag: 'rect' | 'path' | 'text' | 'circle'
  readonly attributes: Readonly<Record<string, string | number>>
  readonly fill?: Ink
  readonly stroke?: Ink
  readonly text?: string
}

export const FONT_SIZE = 12
const NODE_INKS: Readonly<Record<NodeKind, Ink>> = {
  table: 'accent',
  view: 'syntax-name',
  index: 'syntax-number',
  type: 'success',
}

const MARKS: Readonly<Partial<Record<ColumnKind, readonly [text: string, ink: Ink]>>> = {
  partition: ['PK', 'warning'],
  clustering: ['CK', 'syntax-name'],
  static: ['S', 'muted'],
}
const BOLD = { 'font-weight': 700 }
const AT_END = { 'text-anchor': 'end' }
/** From the middle of a line of text to its baseline. */
const BASELINE = 4

export function boxShapes({ node, x, y, width, height, title, tag, rows, footer, indent }: Box): Shape[] {
  const ink = NODE_INKS[node.kind]
  const rx = node.kind === 'index' ? HEAD_HEIGHT / 2 : 4
  const right = width - PADDING
  const label = (text: string, left: number, middle: number, fill: Ink, style: Shape['attributes'] = {}): Shape[] =>
    text === '' ? [] : [{ tag: 'text', text, fill, attributes: { x: x + left, y: y + middle + BASELINE, ...style } }]
  return [
    { tag: 'rect', fill: 'surface', attributes: { x, y, width, height, rx } },
    { tag: 'rect', fill: ink, attributes: { x, y, width, height: HEAD_HEIGHT, rx, opacity: 0.1 } },
    { tag: 'rect', stroke: ink, attributes: { x, y, width, height, rx, 'stroke-opacity': 0.6 } },
    ...label(title, PADDING, HEAD_HEIGHT / 2, 'text', node.kind === 'index' ? {} : BOLD),
    ...label(tag, right, HEAD_HEIGHT / 2, ink, { ...AT_END, 'font-size': FONT_SIZE * TAG_SCALE }),
    ...rows.flatMap((row, place) => {
      const [mark, markInk] = MARKS[row.kind] ?? ['', ink]
      return [
        ...label(mark, PADDING, middleOfLine(place), markInk, { ...BOLD, 'font-size': 9 }),
        ...label(row.label, indent, middleOfLine(place), 'text'),
        ...label(row.type, right, middleOfLine(place), 'muted', AT_END),
      ]
    }),
    ...label(footer, indent, middleOfLine(rows.length), 'muted', { 'font-style': 'italic' }),
  ]
}

/** A curve that leaves and meets each point level, with a dot at the column that the link is about. */
export function routeShapes({ link, points, isLong }: Route): Shape[] {
  const ink = NODE_INKS[link.kind]
  const curves = points.slice(1).map(({ x, y }, place) => {
    const middle = (points[place].x + x) / 2
    return `C${middle} ${points[place].y} ${middle} ${y} ${x} ${y}`
  })
  const d = `M${points[0].x} ${points[0].y}${curves.join('')}`
  const dot = link.kind === 'type' ? points[points.length - 1] : points[0]
  const style: Shape['attributes'] = link.kind === 'type' ? { 'stroke-dasharray': '4 3' } : {}
  return [
    { tag: 'path', stroke: ink, attributes: { d, 'stroke-width': 1.25, opacity: isLong ? 0.25 : 0.9, ...style } },
    { tag: 'circle', fill: ink, attributes: { cx: dot.x, cy: dot.y, r: 3 } },
  ]
}
