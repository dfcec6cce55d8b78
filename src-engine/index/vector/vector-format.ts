import type { Similarity } from './similarity'

/** Changes with the layout, or with what a search assumes of the graph. A file with another is rebuilt. */
export const VECTOR_INDEX_VERSION: string = 'hnsw-2'

/**
 * A vector index file is a block file. It is built in segments, each for a run of the SSTable's rows. A segment numbers
 * its vectors from 0, as nodes, in an order that puts near ones in the same blocks. Node 0 is in every layer, and a
 * search starts there. These columns have one value a node:
 *
 * - `rows`: its row, in 4 bytes.
 * - `vectors`: its vector, as the SSTable stores it.
 * - `links.0`, `links.1` and so on: a number list of its neighbours in that layer of the graph, or null.
 * - `twins`: a number list of the nodes that score as it does, or null. They are found through it, and have no links.
 *
 * A segment with no layers has only the first two, and is always searched exactly.
 */
export type SegmentPart = 'rows' | 'vectors' | 'twins' | `links.${number}`

export function partName(segment: number, part: SegmentPart): string {
  return `${segment}.${part}`
}

export interface VectorSegmentProperties {
  readonly nodes: number
  readonly layers: number
}

export interface VectorIndexProperties {
  readonly version: string
  /** The number of rows in the SSTable. */
  readonly rows: number
  readonly dimension: number
  readonly similarity: Similarity
  readonly segments: readonly VectorSegmentProperties[]
}
