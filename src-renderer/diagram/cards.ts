import { CELL_WIDTH, columnsOf, wrap } from '../../src-engine/plan/show'
import type { Size } from './geometry'
import type { Member, SchemaLink, SchemaNode } from './graph'

/** How much of each table and type is drawn. */
export type Detail = 'columns' | 'keys' | 'names'

export const HEAD_HEIGHT = 26
export const ROW_HEIGHT = 18
export const PADDING = 8
/** The room for a key's mark. */
const MARK_WIDTH = 20
/** A tag is set smaller than other text, by this much. */
export const TAG_SCALE = 5 / 6

const MOST_ROWS = 24
const LONGEST_NAME = 32
const LONGEST_TYPE = 28

export interface CardRow extends Member {
  /** `name` as it is drawn. */
  readonly label: string
}

/** A node's box, with its text cut to size. */
export interface Card extends Size {
  readonly node: SchemaNode
  readonly title: string
  /** Empty where the box's colour must do. */
  readonly tag: string
  readonly rows: readonly CardRow[]
  /** "3 more", or empty. */
  readonly footer: string
  /** From the left edge to the rows' labels. */
  readonly indent: number
}

function cut(text: string, columns: number): string {
  return wrap(text, columns, 1).join('')
}

/** Where not all fit, the key comes first, and then the members that a link meets. */
function fitting({ id, members }: SchemaNode, keys: readonly Member[], links: readonly SchemaLink[]): Member[] {
  const linked = links.filter(({ kind, from, to }) => (kind === 'type' ? to : from) === id).map(({ member }) => member)
  const ranked = new Set([...keys, ...members.filter(({ name }) => linked.includes(name)), ...members])
  const kept = [...ranked].slice(0, Math.max(MOST_ROWS, keys.length))
  return members.filter((member) => kept.includes(member))
}

export function cardOf(node: SchemaNode, detail: Detail, links: readonly SchemaLink[]): Card {
  const { members } = node
  const keys = members.filter(({ kind }) => kind === 'partition' || kind === 'clustering')
  const shown = detail === 'columns' ? fitting(node, keys, links) : detail === 'keys' ? keys : []
  const rows = shown.map((one) => ({ ...one, label: cut(one.name, LONGEST_NAME), type: cut(one.type, LONGEST_TYPE) }))
  const footer = rows.length > 0 && rows.length < members.length ? `${members.length - rows.length} more` : ''
  const title = cut(node.name, LONGEST_NAME)
  const tag = detail === 'names' && node.kind === 'table' ? '' : node.tag
  const indent = PADDING + (keys.length > 0 ? MARK_WIDTH : 0)
  const widths = [
    PADDING + (columnsOf(title) + (tag ? 1.5 + tag.length * TAG_SCALE : 0)) * CELL_WIDTH,
    ...rows.map(({ label, type }) => indent + (columnsOf(label) + 2 + columnsOf(type)) * CELL_WIDTH),
  ]
  const lines = rows.length + (footer ? 1 : 0)
  const height = HEAD_HEIGHT + (lines > 0 ? lines * ROW_HEIGHT + PADDING : 0)
  return { node, title, tag, rows, footer, indent, width: Math.ceil(Math.max(...widths)) + PADDING, height }
}

/** From the card's top to the middle of a line. The footer is the line after the rows. */
export function middleOfLine(place: number): number {
  return HEAD_HEIGHT + PADDING / 2 + (place + 0.5) * ROW_HEIGHT
}

/** From the card's top to where a link meets it: at the member's row if that is drawn, and else at its head. */
export function anchorOf({ rows }: Card, member: string | undefined): number {
  const place = rows.findIndex(({ name }) => name === member)
  return place < 0 ? HEAD_HEIGHT / 2 : middleOfLine(place)
}
