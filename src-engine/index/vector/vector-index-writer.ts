import { Uint32List, writeNumberList } from '../../storage'
import type { BlockFileWriter, Column, SSTable } from '../../storage'
import { GraphBuilder, NODE_BYTES } from './graph-builder'
import { PointSet } from './point-set'
import { canScore, readVector } from './similarity'
import type { Similarity } from './similarity'
import { partName, VECTOR_INDEX_VERSION } from './vector-format'
import type { SegmentPart, VectorIndexProperties, VectorSegmentProperties } from './vector-format'

/** A segment also ends where building it would take more memory than this. */
const SEGMENT_BYTES = 128 * 2 ** 20
/** A graph would not spare a search much of a smaller segment. */
const LEAST_GRAPH_NODES = 1000

export interface VectorIndexBuild {
  readonly sstable: SSTable
  readonly columnId: number
  readonly dimension: number
  readonly similarity: Similarity
  readonly segmentRows: number
}

/**
 * Indexes one vector column of an SSTable, but for nulls and vectors that cannot be scored. The same input gives the
 * same bytes. `tick` is told the share that is done. The file is durable on return.
 */
export async function writeVectorIndex(
  file: BlockFileWriter,
  build: VectorIndexBuild,
  tick: (fraction: number) => void,
): Promise<void> {
  const { sstable, dimension, similarity } = build
  const { rowCount } = sstable
  const values = sstable.values(build.columnId)
  const segments: VectorSegmentProperties[] = []

  if (values) {
    const fitting = Math.ceil(SEGMENT_BYTES / (dimension * 4 + NODE_BYTES))
    const points = new PointSet(similarity, dimension, Math.min(build.segmentRows, fitting, rowCount))
    const vector = new Float32Array(dimension)
    const rows = new Uint32Array(points.capacity)
    for (let row = 0; row < rowCount;) {
      const firstRow = row
      for (points.count = 0; row < rowCount && points.count < points.capacity; row++) {
        if (row % 256 === 0) tick(firstRow / rowCount)
        if (!values.seek(row) || values.end - values.start !== dimension * 4) continue
        readVector(values.bytes, values.start, values.end, vector)
        if (!canScore(similarity, vector)) continue
        rows[points.count] = row
        points.add(vector)
      }
      if (points.count === 0) break
      const tickSegment = (fraction: number): void => tick((firstRow + fraction * (row - firstRow)) / rowCount)
      const tickWriting = (): void => tickSegment(1)
      const graph = points.count >= LEAST_GRAPH_NODES ? new GraphBuilder(points) : undefined
      const segment = segments.push({ nodes: points.count, layers: graph?.layerCount ?? 0 }) - 1
      if (graph) {
        graph.build(tickSegment)
        writeGraph(file, segment, graph, tickWriting)
      }
      const stored = graph?.order.map((point) => rows[point]) ?? rows.subarray(0, points.count)
      writeVectors(file, segment, values, stored, tickWriting)
    }
  }
  const properties: VectorIndexProperties = {
    version: VECTOR_INDEX_VERSION,
    rows: rowCount,
    dimension,
    similarity,
    segments,
  }
  await file.finish(properties)
}

function writeVectors(
  file: BlockFileWriter,
  segment: number,
  values: Column,
  rows: Uint32Array,
  tick: () => void,
): void {
  const rowColumn = file.column(partName(segment, 'rows'))
  const vectors = file.column(partName(segment, 'vectors'))
  rows.forEach((row, node) => {
    if (node % 256 === 0) tick()
    rowColumn.out.int32(row)
    rowColumn.finishValue()
    values.seek(row)
    vectors.add(values.bytes, values.start, values.end)
  })
}

/** A node's number in the file is its rank in the builder. */
function writeGraph(file: BlockFileWriter, segment: number, graph: GraphBuilder, tick: () => void): void {
  const list = new Uint32List()
  const writeLists = (part: SegmentPart, fill: (point: number) => void): void => {
    const column = file.column(partName(segment, part))
    graph.order.forEach((point, node) => {
      if (node % 4096 === 0) tick()
      list.length = 0
      fill(point)
      if (list.length === 0) return column.addNull()
      const nodes = list.view().map((other) => graph.ranks[other])
      writeNumberList(nodes.sort(), 0, nodes.length, column.out)
      column.finishValue()
    })
  }
  for (let layer = 0; layer < graph.layerCount; layer++) {
    writeLists(`links.${layer}`, (point) => graph.appendLinks(point, layer, list))
  }
  writeLists('twins', (point) => graph.twins.get(point)?.forEach((twin) => list.push(twin)))
}
