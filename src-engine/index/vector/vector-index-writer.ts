import { Uint32List, writeNumberList } from '../../storage'
import type { BlockFileWriter, ColumnWriter, SSTable } from '../../storage'
import { GraphBuilder, NODE_BYTES } from './graph-builder'
import { PointSet } from './point-set'
import { canScore, readVector } from './similarity'
import type { Similarity } from './similarity'
import { partName, VECTOR_INDEX_VERSION } from './vector-format'
import type { VectorIndexProperties, VectorSegmentProperties } from './vector-format'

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
    for (let row = 0; row < rowCount;) {
      const firstRow = row
      const segment = segments.length
      let columns: { rows: ColumnWriter; vectors: ColumnWriter } | undefined
      for (points.count = 0; row < rowCount && points.count < points.capacity; row++) {
        if (row % 256 === 0) tick(firstRow / rowCount)
        if (!values.seek(row) || values.end - values.start !== dimension * 4) continue
        readVector(values.bytes, values.start, values.end, vector)
        if (!canScore(similarity, vector)) continue
        points.add(vector)
        columns ??= { rows: file.column(partName(segment, 'rows')), vectors: file.column(partName(segment, 'vectors')) }
        columns.vectors.add(values.bytes, values.start, values.end)
        columns.rows.out.int32(row)
        columns.rows.finishValue()
      }
      const tickSegment = (fraction: number): void => tick((firstRow + fraction * (row - firstRow)) / rowCount)
      if (points.count >= LEAST_GRAPH_NODES) segments.push(writeGraph(file, segment, points, tickSegment))
      else if (points.count > 0) segments.push({ nodes: points.count, layers: 0, entry: 0 })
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

function writeGraph(
  file: BlockFileWriter,
  segment: number,
  points: PointSet,
  tick: (fraction: number) => void,
): VectorSegmentProperties {
  const graph = new GraphBuilder(points)
  graph.build(tick)

  const list = new Uint32List()
  const writeLists = (column: ColumnWriter, fill: (node: number) => void): void => {
    for (let node = 0; node < points.count; node++) {
      if (node % 4096 === 0) tick(1)
      list.length = 0
      fill(node)
      if (list.length === 0) {
        column.addNull()
        continue
      }
      writeNumberList(list.view().sort(), 0, list.length, column.out)
      column.finishValue()
    }
  }
  for (let layer = 0; layer < graph.layerCount; layer++) {
    writeLists(file.column(partName(segment, `links.${layer}`)), (node) => graph.appendLinks(node, layer, list))
  }
  writeLists(file.column(partName(segment, 'twins')), (node) =>
    graph.twins.get(node)?.forEach((twin) => list.push(twin)),
  )
  return { nodes: points.count, layers: graph.layerCount, entry: graph.entry }
}
