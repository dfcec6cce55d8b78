import { Uint32List } from '../../storage'
import { NodeHeap } from './node-heap'
import type { Neighbours } from './node-heap'

/** A layered graph, as seen from the vector that is sought. */
export interface SearchedGraph {
  /** Where the distance is above `bound`, any number above `bound` will do. */
  distanceTo(node: number, bound: number): number
  appendLinks(node: number, layer: number, into: Uint32List): void
}

/** Best-first search of one layer, for graphs of up to `capacity` nodes. It runs one search at a time. */
export class BeamSearch {
  /** The number of the last search that met each node. */
  private readonly met: Uint16Array
  private number: number = 0
  /** Keyed by the negated distance, so the nearest is on top. */
  private readonly frontier: NodeHeap = new NodeHeap()
  private readonly best: NodeHeap = new NodeHeap()
  private readonly links: Uint32List = new Uint32List()

  constructor(capacity: number) {
    this.met = new Uint16Array(capacity)
  }

  /**
   * The `width` nearest nodes that it finds from `starts`. It passes through nodes that `admits` refuses, and does not
   * give them. Once it has compared more than `budget` nodes, it gives up, with none.
   */
  run(
    graph: SearchedGraph,
    layer: number,
    starts: Neighbours,
    width: number,
    admits?: (node: number, distance: number) => boolean,
    budget: number = Infinity,
  ): Neighbours {
    const { met, frontier, best, links } = this
    if (++this.number > 0xffff) {
      met.fill(0)
      this.number = 1
    }
    const { number } = this
    frontier.size = best.size = 0
    for (let i = 0; i < starts.nodes.length; i++) {
      const node = starts.nodes[i]
      met[node] = number
      frontier.push(node, -starts.distances[i])
      if (best.size < width && (!admits || admits(node, starts.distances[i]))) best.push(node, starts.distances[i])
    }

    let bound = best.size < width ? Infinity : best.topKey
    while (frontier.size > 0 && -frontier.topKey <= bound) {
      if (budget < 0) return { nodes: [], distances: [] }
      links.length = 0
      graph.appendLinks(frontier.pop(), layer, links)
      for (let i = 0; i < links.length; i++) {
        const node = links.items[i]
        if (met[node] === number) continue
        met[node] = number
        budget--
        const distance = graph.distanceTo(node, bound)
        if (distance >= bound) continue
        frontier.push(node, -distance)
        if (admits && !admits(node, distance)) continue
        if (best.size === width) best.pop()
        best.push(node, distance)
        if (best.size === width) bound = best.topKey
      }
    }
    return best.drain()
  }
}
