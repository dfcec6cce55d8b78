/** A binary heap of nodes, with the greatest key on top and, of equals, the greatest node. */
export class NodeHeap {
  size: number = 0
  private keys: Float64Array = new Float64Array(64)
  private nodes: Int32Array = new Int32Array(64)

  get topKey(): number {
    return this.keys[0]
  }

  push(node: number, key: number): void {
    if (this.size === this.keys.length) this.grow()
    const { keys, nodes } = this
    let place = this.size++
    for (let parent = (place - 1) >> 1; place > 0; parent = (place - 1) >> 1) {
      if (!isAbove(key, node, keys[parent], nodes[parent])) break
      keys[place] = keys[parent]
      nodes[place] = nodes[parent]
      place = parent
    }
    keys[place] = key
    nodes[place] = node
  }

  pop(): number {
    const { keys, nodes } = this
    const top = nodes[0]
    const size = --this.size
    const key = keys[size]
    let place = 0
    for (let child = 1; child < size; child = place * 2 + 1) {
      if (child + 1 < size && isAbove(keys[child + 1], nodes[child + 1], keys[child], nodes[child])) child++
      if (!isAbove(keys[child], nodes[child], key, nodes[size])) break
      keys[place] = keys[child]
      nodes[place] = nodes[child]
      place = child
    }
    keys[place] = key
    nodes[place] = nodes[size]
    return top
  }

  /** Empties the heap. Gives its content, least key first. */
  drain(): Neighbours {
    const nodes = new Array<number>(this.size)
    const distances = new Array<number>(this.size)
    for (let place = this.size - 1; place >= 0; place--) {
      distances[place] = this.topKey
      nodes[place] = this.pop()
    }
    return { nodes, distances }
  }

  private grow(): void {
    const { keys, nodes } = this
    this.keys = new Float64Array(keys.length * 2)
    this.nodes = new Int32Array(keys.length * 2)
    this.keys.set(keys)
    this.nodes.set(nodes)
  }
}

function isAbove(key: number, node: number, otherKey: number, otherNode: number): boolean {
  return key > otherKey || (key === otherKey && node > otherNode)
}

/** Nodes, nearest first. */
export interface Neighbours {
  readonly nodes: readonly number[]
  readonly distances: readonly number[]
}
