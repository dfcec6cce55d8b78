import { ByteReader, readNumberList, Uint32List } from '../../storage'
import type { BlockFile, Column } from '../../storage'
import type { BeamSearch, SearchedGraph } from './beam-search'
import { NodeHeap } from './node-heap'
import type { Neighbours } from './node-heap'
import { readVector, similarityOf } from './similarity'
import type { Similarity } from './similarity'
import { STORED_DISTANCES } from './stored-distance'
import type { StoredDistance } from './stored-distance'
import { partName } from './vector-format'
import type { VectorIndexProperties, VectorSegmentProperties } from './vector-format'

/** The beam in layer 0 is this wide, and wider by `WIDTH_PER_ROW` for each row that is wanted. */
const BASE_WIDTH = 60
const WIDTH_PER_ROW = 2
const UPPER_WIDTH = 16
/** About how many vectors a walk compares for each place in its beam, if all rows pass. */
const COMPARED_PER_PLACE = 10
/** Under the dot product the best rows need not be near each other. */
const WIDENING: Record<Similarity, number> = { cosine: 1, euclidean: 1, dot_product: 2 }
/**
 * Where this many rows should have passed before the first that did, the filter shuts out the query's surroundings.
 * The best rows are then scattered along the edge of those, and a wider beam starts from many places.
 */
const SHUT_OUT_ROWS = 8
const SHUT_OUT_WIDENING = 4

/** A view of each cached block, which goes when the block does. */
const views: WeakMap<Buffer, DataView> = new WeakMap()

export interface ScoredRow {
  readonly row: number
  readonly score: number
}

export interface VectorQuery {
  readonly vector: Float32Array
  readonly count: number
  readonly accept: ((row: number) => boolean) | undefined
  /** About what share of the vectors pass `accept`. */
  readonly acceptedShare: number
  readonly work: { postingsRead: number }
}

/** One query's search of one segment. */
export class SegmentSearch implements SearchedGraph {
  private readonly segment: VectorSegmentProperties
  private readonly rows: Column
  private readonly vectors: Column
  private readonly layers: Column[] = []
  private readonly distance: StoredDistance
  private readonly twins: Uint32List = new Uint32List()
  private twinLists: Column | undefined = undefined
  private viewed: Buffer | undefined = undefined
  private view: DataView = new DataView(new ArrayBuffer(0))

  constructor(
    private readonly file: BlockFile<VectorIndexProperties>,
    private readonly number: number,
    private readonly query: VectorQuery,
  ) {
    this.segment = file.properties.segments[number]
    this.rows = file.column(partName(number, 'rows'))
    this.vectors = file.column(partName(number, 'vectors'))
    this.distance = STORED_DISTANCES[file.properties.similarity]
  }

  /** The segment's best `count` accepted rows, and perhaps more, in no order. */
  run(beam: BeamSearch): ScoredRow[] {
    const { vectors, query } = this
    const vector = new Float32Array(query.vector.length)
    return (this.walk(beam) ?? this.scan()).map((node) => {
      vectors.seek(node)
      readVector(vectors.bytes, vectors.start, vectors.end, vector)
      return { row: this.rowOf(node), score: similarityOf(this.file.properties.similarity, query.vector, vector) }
    })
  }

  distanceTo(node: number): number {
    const { vectors, query } = this
    query.work.postingsRead++
    vectors.seek(node)
    const { bytes } = vectors
    if (bytes !== this.viewed) {
      let view = views.get(bytes)
      if (!view) views.set(bytes, (view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)))
      this.viewed = bytes
      this.view = view
    }
    return this.distance(query.vector, this.view, vectors.start)
  }

  appendLinks(node: number, layer: number, into: Uint32List): void {
    appendList((this.layers[layer] ??= this.file.column(partName(this.number, `links.${layer}`))), node, into)
  }

  /**
   * Undefined where a scan is the better way. A walk that has cost as much as the scan, or cannot fill its beam, shows
   * that few rows near the query pass, whatever the estimate was.
   */
  private walk(beam: BeamSearch): number[] | undefined {
    const { nodes, layers } = this.segment
    const { count, accept, acceptedShare } = this.query
    const width = (BASE_WIDTH + count * WIDTH_PER_ROW) * WIDENING[this.file.properties.similarity]
    const scanCost = nodes * acceptedShare
    const pays = (places: number): boolean => (places * COMPARED_PER_PLACE) / acceptedShare < scanCost
    if (layers === 0 || !pays(width)) return undefined

    let starts: Neighbours = { nodes: [0], distances: [this.distanceTo(0)] }
    for (let layer = layers - 1; layer > 0; layer--) starts = beam.run(this, layer, starts, UPPER_WIDTH)
    const refused: number[] = []
    const admits = (node: number, distance: number): boolean => {
      if (this.accepts(node) || this.acceptedAt(node, 1).length > 0) return true
      refused.push(distance)
      return false
    }
    let nearest = beam.run(this, 0, starts, width, accept && admits, scanCost)
    if (nearest.nodes.length < width) return undefined

    const [least] = nearest.distances
    if (refused.filter((distance) => distance < least).length * acceptedShare > SHUT_OUT_ROWS) {
      const wide = width * SHUT_OUT_WIDENING
      if (!pays(wide)) return undefined
      starts = beam.run(this, 1, starts, wide, admits, scanCost)
      nearest = beam.run(this, 0, merged(nearest, starts), wide, admits, scanCost)
      if (nearest.nodes.length < wide) return undefined
    }

    const found: number[] = []
    for (let i = 0; found.length < count; i++) found.push(...this.acceptedAt(nearest.nodes[i], count - found.length))
    return found
  }

  /** Of equals, the earlier rows win. */
  private scan(): readonly number[] {
    const { count } = this.query
    const best = new NodeHeap()
    const nodesByRow = new Map<number, number>()
    for (let node = 0; node < this.segment.nodes; node++) {
      if (!this.accepts(node)) continue
      const distance = this.distanceTo(node)
      if (best.size === count && distance > best.topKey) continue
      const row = this.rowOf(node)
      nodesByRow.set(row, node)
      best.push(row, distance)
      if (best.size > count) nodesByRow.delete(best.pop())
    }
    return [...nodesByRow.values()]
  }

  /** The first `most` that pass, of a node and its twins. */
  private acceptedAt(node: number, most: number): number[] {
    const { twins } = this
    twins.length = 0
    appendList((this.twinLists ??= this.file.column(partName(this.number, 'twins'))), node, twins)
    const found = this.accepts(node) ? [node] : []
    for (let i = 0; i < twins.length && found.length < most; i++) {
      if (this.accepts(twins.items[i])) found.push(twins.items[i])
    }
    return found
  }

  private accepts(node: number): boolean {
    const { accept } = this.query
    return !accept || accept(this.rowOf(node))
  }

  private rowOf(node: number): number {
    const { rows } = this
    rows.seek(node)
    const { bytes, start } = rows
    return (bytes[start] << 24) | (bytes[start + 1] << 16) | (bytes[start + 2] << 8) | bytes[start + 3]
  }
}

function appendList(column: Column, node: number, into: Uint32List): void {
  if (column.seek(node)) readNumberList(new ByteReader(column.bytes, column.start, column.end), into)
}

function merged(a: Neighbours, b: Neighbours): Neighbours {
  const heap = new NodeHeap()
  const known = new Set(a.nodes)
  a.nodes.forEach((node, i) => heap.push(node, a.distances[i]))
  b.nodes.forEach((node, i) => known.has(node) || heap.push(node, b.distances[i]))
  return heap.drain()
}
