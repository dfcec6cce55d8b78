import { isCount } from '../../storage'
import type { BlockFile } from '../../storage'
import { BeamSearch } from './beam-search'
import { SegmentSearch } from './segment-search'
import type { ScoredRow, VectorQuery } from './segment-search'
import { canScore } from './similarity'
import { partName } from './vector-format'
import type { VectorIndexProperties } from './vector-format'

/** Each layer has a fraction of the nodes of the one below. */
const MOST_LAYERS = 64

/** The vector index of one SSTable. It knows the values stored there, and nothing of later writes. */
export class VectorIndexFile {
  readonly properties: VectorIndexProperties
  private beam: BeamSearch | undefined = undefined

  constructor(readonly file: BlockFile<VectorIndexProperties>) {
    file.demandProperties(({ segments }) =>
      segments.every(
        ({ nodes, layers }, number) =>
          isCount(layers, MOST_LAYERS) &&
          (['rows', 'vectors'] as const).every((part) => file.hasColumn(partName(number, part), nodes)),
      ),
    )
    this.properties = file.properties
  }

  /**
   * The best `count` accepted rows that it finds, best first, with the scores of `similarityOf`. It gives fewer only if
   * there are fewer. `query` must have the index's dimension, and pass `canScore`. `accept` may be asked about a row
   * several times, and must not change its answer. `acceptedRows` is about how many of the SSTable's rows pass it, and
   * only steers the choice between the graph and an exact scan. `work` counts the vectors compared.
   */
  search(
    query: Float32Array,
    count: number,
    accept: ((row: number) => boolean) | undefined,
    acceptedRows: number,
    work: { postingsRead: number },
  ): ScoredRow[] {
    const { rows, dimension, similarity, segments } = this.properties
    if (query.length !== dimension || !canScore(similarity, query)) {
      throw new RangeError(`The query is not a vector of ${dimension} floats that ${similarity} can score`)
    }
    if (count < 1) return []
    const beam = (this.beam ??= new BeamSearch(segments.reduce((most, { nodes }) => Math.max(most, nodes), 0)))
    const acceptedShare = accept ? Math.min(1, acceptedRows / rows) : 1
    const sought: VectorQuery = { vector: query, count, accept, acceptedShare, work }
    return segments
      .flatMap((_, number) => new SegmentSearch(this.file, number, sought).run(beam))
      .sort((a, b) => b.score - a.score || a.row - b.row)
      .slice(0, count)
  }

  close(): void {
    this.file.close()
  }
}
