import { Bitset } from '../../storage'
import type { Uint32List } from '../../storage'
import { BeamSearch } from './beam-search'
import type { SearchedGraph } from './beam-search'
import type { Neighbours } from './node-heap'
import type { PointSet } from './point-set'

/** Each layer has one in this many of the nodes below it. */
const LAYER_RATIO = 16
/** How many neighbours a new node chooses, at most. */
const NEW_LINKS = 16
/** A list that outgrows `MOST_LINKS` is cut to `KEPT_LINKS`. The slack makes cuts, which are costly, rare. */
const KEPT_LINKS = 32
const MOST_LINKS = 40
/** Beam widths: in a layer that the new node joins, and in one that it only passes. */
const JOINING_WIDTH = 64
const PASSING_WIDTH = 8

/** About what a node takes in memory while it is built, besides its point. */
export const NODE_BYTES = 200

/** The links of one layer. Its nodes are those whose rank is below its size. */
class Layer {
  readonly counts: Uint8Array
  readonly links: Uint32Array

  constructor(readonly size: number) {
    this.counts = new Uint8Array(size)
    this.links = new Uint32Array(size * MOST_LINKS)
  }
}

/**
 * Builds a hierarchical navigable small world graph (Malkov and Yashunin, 2016). Nodes join in a shuffled order, which
 * is the same for the same count, and the earliest make up the higher layers. Every node that is not a twin can be
 * reached from the first in layer 0.
 */
export class GraphBuilder implements SearchedGraph {
  private readonly entry: number
  /** For a node, the others that lie at its point. Many equal nodes would fill each other's lists and every beam. */
  readonly twins: Map<number, number[]> = new Map()
  private readonly isTwin: Bitset
  private readonly layers: Layer[] = []
  /** The nodes in the order in which they join, which keeps near ones together, and each node's place in that. */
  readonly order: Uint32Array
  readonly ranks: Uint32Array
  /** Links in layer 0 that only serve to make a node reachable. */
  private readonly bridges: Map<number, number[]> = new Map()
  private readonly search: BeamSearch
  private sought: number = 0

  /** There must be points enough for two layers: twice `LAYER_RATIO`. */
  constructor(private readonly points: PointSet) {
    const { count } = points
    this.order = shuffledNumbers(count)
    this.ranks = new Uint32Array(count)
    this.order.forEach((node, rank) => (this.ranks[node] = rank))
    this.entry = this.order[0]
    this.isTwin = new Bitset(count)
    this.search = new BeamSearch(count)
    for (let size = count; size > 1; size = Math.floor(size / LAYER_RATIO)) this.layers.push(new Layer(size))
  }

  get layerCount(): number {
    return this.layers.length
  }

  build(tick: (fraction: number) => void): void {
    const { order } = this
    const upper = this.layers[1].size
    const forRanks = (from: number, to: number, shares: [number, number], visit: (node: number) => void): void => {
      for (let rank = from; rank < to; rank++) {
        if (rank % 16 === 0) tick(shares[0] + ((shares[1] - shares[0]) * (rank - from)) / (to - from))
        visit(order[rank])
      }
    }
    forRanks(1, upper, [0, 0.1], (node) => this.insert(node, this.descend(node, 0)))

    // The upper layers are now final. The rest join region by region, so the points that they compare stay in the
    // processor's cache.
    const [starts, regions] = [new Uint32Array(order.length), new Uint32Array(order.length)]
    forRanks(upper, order.length, [0.1, 0.35], (node) => {
      const found = this.descend(node, 1)
      starts[node] = found[1].nodes[0]
      regions[starts[node]] = (found.at(2) ?? found[1]).nodes[0]
    })
    order.subarray(upper).sort((a, b) => regions[starts[a]] - regions[starts[b]] || starts[a] - starts[b])
    order.forEach((node, rank) => (this.ranks[node] = rank))
    forRanks(upper, order.length, [0.35, 1], (node) => this.insert(node, this.descend(node, 0, 0, starts[node])))
    this.bridgeUnreachable(() => tick(1))
  }

  distanceTo(node: number, bound: number): number {
    return this.points.distance(this.sought, node, bound)
  }

  appendLinks(node: number, layer: number, into: Uint32List): void {
    const { counts, links, size } = this.layers[layer]
    const rank = this.ranks[node]
    if (rank >= size) return
    for (let at = rank * MOST_LINKS, end = at + counts[rank]; at < end; at++) into.push(links[at])
    if (layer === 0 && this.bridges.size > 0) for (const other of this.bridges.get(node) ?? []) into.push(other)
  }

  private insert(node: number, found: readonly Neighbours[]): void {
    if (found[0].distances[0] <= this.points.twinDistance) {
      addTo(this.twins, found[0].nodes[0], node)
      this.isTwin.add(node)
      return
    }
    this.layers.forEach((layer, number) => {
      if (this.ranks[node] >= layer.size) return
      const chosen = this.diverse(found[number], NEW_LINKS)
      this.setLinks(layer, node, chosen)
      for (const other of chosen) this.addLink(layer, other, node)
    })
  }

  /** The nodes near `node`, by layer, from `start` in the layer `top` down to `bottom`. */
  private descend(
    node: number,
    bottom: number,
    top: number = this.layers.length - 1,
    start: number = this.entry,
  ): Neighbours[] {
    this.sought = node
    const found = new Array<Neighbours>(this.layers.length)
    let nearest: Neighbours = { nodes: [start], distances: [this.distanceTo(start, Infinity)] }
    for (let layer = top; layer >= bottom; layer--) {
      const width = this.ranks[node] < this.layers[layer].size ? JOINING_WIDTH : PASSING_WIDTH
      if (nearest.distances[0] > this.points.twinDistance) nearest = this.search.run(this, layer, nearest, width)
      found[layer] = nearest
    }
    return found
  }

  /** Leaves out each candidate that is nearer to one already chosen, so that the links lead in different directions. */
  private diverse({ nodes, distances }: Neighbours, most: number): number[] {
    const chosen: number[] = []
    for (let i = 0; i < nodes.length && chosen.length < most; i++) {
      const distance = distances[i]
      let at = 0
      while (at < chosen.length && this.points.distance(nodes[i], chosen[at], distance) >= distance) at++
      if (at === chosen.length) chosen.push(nodes[i])
    }
    return chosen
  }

  private setLinks(layer: Layer, node: number, others: readonly number[]): void {
    layer.links.set(others, this.ranks[node] * MOST_LINKS)
    layer.counts[this.ranks[node]] = others.length
  }

  private addLink(layer: Layer, from: number, to: number): void {
    const rank = this.ranks[from]
    const start = rank * MOST_LINKS
    if (layer.counts[rank] < MOST_LINKS) {
      layer.links[start + layer.counts[rank]++] = to
      return
    }
    const candidates = [to, ...layer.links.subarray(start, start + MOST_LINKS)]
      .map((node) => ({ node, distance: this.points.distance(from, node, Infinity) }))
      .sort((a, b) => a.distance - b.distance)
    const nodes = candidates.map(({ node }) => node)
    const distances = candidates.map(({ distance }) => distance)
    this.setLinks(layer, from, this.diverse({ nodes, distances }, KEPT_LINKS))
  }

  /** Cutting lists can take away the last link to a node, or to a group. Each gets one from a near node that has. */
  private bridgeUnreachable(tick: () => void): void {
    const reached = new Bitset(this.order.length)
    const { counts, links } = this.layers[0]
    const reachFrom = (first: number): void => {
      reached.add(first)
      for (const queue = [first]; queue.length > 0;) {
        const rank = this.ranks[queue.pop() as number]
        for (let at = rank * MOST_LINKS, end = at + counts[rank]; at < end; at++) {
          if (!reached.has(links[at])) queue.push(links[at])
          reached.add(links[at])
        }
      }
    }
    reachFrom(this.entry)
    for (const node of this.order) {
      if (reached.has(node) || this.isTwin.has(node)) continue
      tick()
      const near = this.descend(node, 0)[0].nodes.find((other) => reached.has(other))
      addTo(this.bridges, near ?? this.entry, node)
      reachFrom(node)
    }
  }
}

function addTo(lists: Map<number, number[]>, key: number, item: number): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}

function shuffledNumbers(count: number): Uint32Array {
  const numbers = new Uint32Array(count)
  for (let i = 0, state = 1; i < count; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    const other = Math.floor((state / 2 ** 32) * (i + 1))
    numbers[i] = numbers[other]
    numbers[other] = i
  }
  return numbers
}
