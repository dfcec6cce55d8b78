import { ByteCounter, measureSegment } from '../../index/index'
import { indexSupport } from '../../schema'
import { BlockFileWriter, compareBinary, RowBuilder, SSTableWriter, WriteStamp } from '../../storage'
import type { Row } from '../../storage'
import { hiddenTable, termPartition } from '../../store'
import { spread, sum } from '../planner/table-size'
import type { Census } from './census'
import { distinctAt } from './distinct'
import type { Sample } from './sample'
import type { Trial } from './trial'

/** About the header and the footer of an index file. */
const FILE_BYTES = 200
/** A list of postings has a length and a count, however few its rows. */
const LIST_BYTES = 2
/** Beside its vector, a node has its row's number and about so many links. */
const NODE_BYTES = 4
const LINKS = 18
const MOST_LEGACY_ROWS = 20_000

/** What an index's files would take: the sample is indexed by the real writers, and the result is scaled up. */
export async function estimateBytes(trial: Trial, sample: Sample, census: Census): Promise<number> {
  const { column, index } = trial
  if (sample.values.length === 0) return 0
  if (column.type.kind === 'vector' && indexSupport(index, column, 'ann') !== 'no') {
    const nodes = sample.values.length * census.factor
    // Links are stored as gaps, at seven bits to a byte.
    const linkBytes = Math.max(1, 0.5 + Math.log2(nodes / LINKS) / 7)
    return FILE_BYTES + nodes * (column.type.dimension * 4 + NODE_BYTES + LINKS * linkBytes)
  }
  return index.kind === 'legacy' ? legacyBytes(trial, sample, census) : attachedBytes(trial, sample, census)
}

/** Each SSTable has a file with its own dictionary, and so will each memtable. */
function attachedBytes({ rows, rule, column, store }: Trial, sample: Sample, census: Census): number {
  const { termRows, factor, termsPerValue } = census
  const measured = measureSegment(
    sample.rows.map((row) => row?.terms ?? []),
    rule,
    store.settings.blockBytes,
  )
  const lists = Math.min(measured.postings, LIST_BYTES * termRows.size)
  const perTerm = (measured.dictionary + lists) / (termRows.size || 1)
  const sources = [...rows.sstables, ...rows.memtables].filter(({ rowCount }) => rowCount > 0)
  const stored = sum(sources, ({ rowCount }) => rowCount)
  return sum(sources, (source) => {
    const scale = (factor * source.rowCount) / stored
    const terms =
      !sample.isWhole && termsPerValue === 1 && 'statistics' in source
        ? source.statistics(column.id).distinct
        : distinctAt(termRows.values(), scale)
    return FILE_BYTES + terms * perTerm + (measured.postings - lists) * scale
  })
}

/**
 * A legacy index is a table with a row for each term of each row. How well it compresses depends on the rows of a term,
 * so the sample's rows are shared among just enough of its terms to give each as many as it would really have.
 */
async function legacyBytes(trial: Trial, { values }: Sample, census: Census): Promise<number> {
  const { store, pacer } = trial
  const hidden = hiddenTable(trial.index, trial.table)
  const { liveness } = new WriteStamp(store.writeClock.milliseconds() * 1000, 0, 0)
  const tableEntries = census.factor * sum(values, ({ terms }) => terms.length)
  const keys = spread(values, MOST_LEGACY_ROWS).map(({ key }) => key)
  const terms = spread([...census.termRows.keys()], Math.ceil((census.distinctTerms * keys.length) / tableEntries))
  const rows: Row[] = []
  for (const [place, key] of terms.length > 0 ? keys.entries() : []) {
    const term = terms[place % terms.length]
    const entry = new RowBuilder()
    entry.marker = liveness
    rows.push(entry.build(termPartition(hidden, term) + key, [Buffer.from(term, 'latin1'), new Uint8Array(0)]))
    if (pacer.due) await pacer.pause()
  }
  rows.sort((a, b) => compareBinary(a.key, b.key))
  const bytesOf = async (written: readonly Row[]): Promise<number> => {
    const file = new ByteCounter()
    const writer = new SSTableWriter(new BlockFileWriter(file, store.settings.blockBytes), hidden, written.length)
    for (const row of written) {
      writer.add(row)
      if (pacer.due) await pacer.pause()
    }
    await writer.finish()
    return file.size
  }
  const empty = await bytesOf([])
  return empty + (((await bytesOf(rows)) - empty) * tableEntries) / (rows.length || 1)
}
