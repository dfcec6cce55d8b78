import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre'
import { anchorOf, cardOf, type Card, type Detail } from './cards'
import { fitted, type Point, type Rect, type Size } from './geometry'
import type { SchemaGraph, SchemaLink } from './graph'

const MARGIN = 20
/** The room between two groups of boxes. */
const GAP = 22
const STACK_GAP = 8
/** Ranks would stack more tables than this too high, so those that only share types are placed apart. */
const MOST_RANKED_TABLES = 5
/** The room that a diagram has in a window of 1280x720, and the least scale at which its text is easily read. */
const SMALL_SCREEN: Size = { width: 1000, height: 570 }
const LEGIBLE_SCALE = 0.75

export interface Box extends Card, Rect {}

export interface Route {
  readonly link: SchemaLink
  /** From the edge of one box to that of the other. */
  readonly points: readonly Point[]
  /** Whether it joins two groups, and may therefore pass behind other boxes. */
  readonly isLong: boolean
}

export interface Diagram extends Size {
  readonly detail: Detail
  /** In the order of the graph's nodes. */
  readonly boxes: readonly Box[]
  readonly routes: readonly Route[]
}

/** Linked cards, placed from their own origin. */
interface Group extends Size {
  readonly corners: ReadonlyMap<Card, Point>
  /** The points by which each of its links passes other cards. */
  readonly bends: ReadonlyMap<SchemaLink, readonly Point[]>
}

function connected(cards: readonly Card[], links: readonly SchemaLink[]): Card[][] {
  const groups = new Map(cards.map((card) => [card.node.id, [card]]))
  for (const { from, to } of links) {
    const [kept, joined] = [groups.get(from), groups.get(to)]
    if (!kept || !joined || kept === joined) continue
    kept.push(...joined)
    for (const { node } of joined) groups.set(node.id, kept)
  }
  return [...new Set(groups.values())].map((group) => cards.filter((card) => group.includes(card)))
}

function grouped(cards: readonly Card[], links: readonly SchemaLink[]): Card[][] {
  const types = new Set(cards.flatMap(({ node }) => (node.kind === 'type' ? node.id : [])))
  const close = links.filter(({ from, to }) => types.has(from) === types.has(to))
  return connected(cards, links).flatMap((group) =>
    group.filter(({ node }) => node.kind === 'table').length > MOST_RANKED_TABLES ? connected(group, close) : [group],
  )
}

/** The cards that are placed as one, by its id: a table's views and indexes, in the order in which their links leave it. */
function stacksOf(cards: readonly Card[], links: readonly SchemaLink[]): Map<string, Card[]> {
  const stacks = new Map<string, Card[]>()
  for (const owner of cards) {
    const { id, kind } = owner.node
    if (kind === 'view' || kind === 'index') continue
    const dependents = links
      .filter((link) => link.from === id && link.kind !== 'type')
      .sort((a, b) => anchorOf(owner, a.member) - anchorOf(owner, b.member))
      .flatMap(({ to }) => cards.filter(({ node }) => node.id === to))
    stacks.set(id, [owner])
    if (dependents.length > 0) stacks.set(dependentsId(id), dependents)
  }
  return stacks
}

function dependentsId(table: string): string {
  return `beside ${table}`
}

function ranked(cards: readonly Card[], allLinks: readonly SchemaLink[], detail: Detail): Group {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>()
  graph.setGraph({ rankdir: 'LR', nodesep: GAP, edgesep: STACK_GAP, ranksep: detail === 'names' ? 28 : 52 })
  const stacks = stacksOf(cards, allLinks)
  for (const [id, stack] of stacks) {
    const height = stack.reduce((sum, card) => sum + STACK_GAP + card.height, -STACK_GAP)
    graph.setNode(id, { width: Math.max(...stack.map(({ width }) => width)), height })
  }
  const endOf = ({ kind, from, to }: SchemaLink): string => (kind === 'type' ? to : dependentsId(from))
  const links = allLinks.filter((link) => stacks.has(link.from) && stacks.has(endOf(link)))
  for (const link of links) graph.setEdge(link.from, endOf(link), {})
  layout(graph)

  const corners = new Map<Card, Point>()
  for (const [id, stack] of stacks) {
    const { x = 0, y = 0, width, height } = graph.node(id)
    let top = y - height / 2
    for (const card of stack) {
      corners.set(card, { x: x - width / 2, y: top })
      top += card.height + STACK_GAP
    }
  }
  const { width = 0, height = 0 } = graph.graph()
  const bends = new Map(links.map((link) => [link, graph.edge(link.from, endOf(link)).points?.slice(2, -2) ?? []]))
  return { width, height, corners, bends }
}

/** Puts each group at the highest place, and then the leftmost, where it fits within `limit`. */
function packed(groups: readonly Group[], limit: number): Rect[] {
  const placed: Rect[] = []
  for (const { width, height } of groups) {
    const lefts = [0, ...new Set(placed.map((one) => one.x + one.width + GAP))].filter(
      (x) => x === 0 || x + width <= limit,
    )
    const places = lefts.map((x): Rect => {
      const above = placed.filter((one) => one.x < x + width + GAP && x < one.x + one.width + GAP)
      return { x, y: Math.max(0, ...above.map((one) => one.y + one.height + GAP)), width, height }
    })
    placed.push(places.sort((a, b) => a.y - b.y || a.x - b.x)[0])
  }
  return placed
}

function extentOf(rects: readonly Rect[]): Size {
  return {
    width: Math.ceil(Math.max(0, ...rects.map(({ x, width }) => x + width))) + 2 * MARGIN,
    height: Math.ceil(Math.max(0, ...rects.map(({ y, height }) => y + height))) + 2 * MARGIN,
  }
}

/** Of a few widths, the one with which the whole can be shown largest. */
function bestPacked(groups: readonly Group[]): Rect[] {
  const area = groups.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0)
  const ideal = Math.sqrt((area * SMALL_SCREEN.width) / SMALL_SCREEN.height)
  const scaleOf = (rects: readonly Rect[]): number => fitted(extentOf(rects), SMALL_SCREEN).scale
  return [1, 1.1, 1.2, 1.35, 1.5]
    .map((slack) => packed(groups, ideal * slack))
    .sort((a, b) => scaleOf(b) - scaleOf(a))[0]
}

function routeOf(link: SchemaLink, from: Box, to: Box, bends: readonly Point[] | undefined): Route {
  const leftward = to.x + to.width < from.x
  const start = {
    x: leftward ? from.x : from.x + from.width,
    y: from.y + anchorOf(from, link.kind === 'index' ? link.member : undefined),
  }
  const end = {
    x: to.x < start.x ? to.x + to.width : to.x,
    y: to.y + anchorOf(to, link.kind === 'type' ? link.member : undefined),
  }
  return { link, points: [start, ...(bends ?? []), end], isLong: !bends }
}

/** No two boxes overlap. Without `detail`, it takes the most with which the whole is legible in a small window. */
export function layOut(graph: SchemaGraph, detail?: Detail): Diagram {
  if (detail === undefined) {
    for (const rich of ['columns', 'keys'] as const) {
      const diagram = layOut(graph, rich)
      if (fitted(diagram, SMALL_SCREEN).scale >= LEGIBLE_SCALE) return diagram
    }
    return layOut(graph, 'names')
  }
  const cards = graph.nodes.map((node) => cardOf(node, detail, graph.links))
  const groups = grouped(cards, graph.links)
    .map((group) => ranked(group, graph.links, detail))
    .sort((a, b) => b.corners.size - a.corners.size)
  const rects = bestPacked(groups)
  const boxes = new Map<string, Box>()
  const bends = new Map<SchemaLink, Point[]>()
  groups.forEach((group, place) => {
    const moved = ({ x, y }: Point): Point => ({
      x: Math.round(MARGIN + rects[place].x + x),
      y: Math.round(MARGIN + rects[place].y + y),
    })
    for (const [card, corner] of group.corners) boxes.set(card.node.id, { ...card, ...moved(corner) })
    for (const [link, points] of group.bends) bends.set(link, points.map(moved))
  })
  const routes = graph.links.flatMap((link) => {
    const [from, to] = [boxes.get(link.from), boxes.get(link.to)]
    return from && to ? routeOf(link, from, to, bends.get(link)) : []
  })
  return { ...extentOf(rects), detail, boxes: graph.nodes.flatMap(({ id }) => boxes.get(id) ?? []), routes }
}
