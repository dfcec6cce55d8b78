import { malformed } from '../errors'
import { countOf } from '../plan'
import type { ColumnDefinition } from '../schema'
import { liveCollection, readCollection, readNumberList, Tally, Uint32List } from '../storage'
import type { Binary, BlockFile, Column, SSTable } from '../storage'
import { isMultiCell } from '../types'
import { GRAM_BYTES, partName, RUN_TERMS } from './index-format'
import type { IndexProperties, SegmentPart } from './index-format'
import type { TermRule } from './term-rule'
import { canScore, readVector } from './vector/similarity'
import { partName as vectorPart } from './vector/vector-format'
import type { VectorIndexProperties } from './vector/vector-format'

// Each function says how an index file differs from its SSTable, if it does, as the end of a sentence about the index.
// `tick` is told the share that is done.

type Tick = (fraction: number) => void

const TICK_ROWS = 1024
const list = new Uint32List()

/** A list that rises, and stays below `limit`. It serves until the next call. */
function listAt(lists: Column, number: number, limit: number): Uint32Array {
  list.length = 0
  if (lists.seek(number)) readNumberList(lists.reader(number), list)
  const { items, length } = list
  for (let at = 0; at < length; at++) if (items[at] >= (at + 1 < length ? items[at + 1] : limit)) throw malformed()
  return list.view()
}

/** Visits a sorted column, whose values must rise and be found by a search. */
function visitSorted(sorted: Column, visit: (value: Binary, number: number) => void): void {
  for (let number = 0, last = '', blockLimit = 0; number < sorted.count; number++) {
    const value = sorted.binary(number)
    if (number === blockLimit) blockLimit = sorted.blockLimit(number)
    const isAtEdge = number === blockLimit - 1 || number === 0 || sorted.blockLimit(number - 1) === number
    if ((number > 0 && value <= last) || (isAtEdge && sorted.find(value) !== number)) throw malformed()
    visit((last = value), number)
  }
}

export function compareTermIndex(
  file: BlockFile<IndexProperties>,
  sstable: SSTable,
  column: ColumnDefinition,
  rule: TermRule,
  tick: Tick,
): string | undefined {
  const [stored, implied] = [new Tally(), new Tally()]
  const { segments } = file.properties
  for (let segment = 0; segment < segments.length; segment++) {
    const part = (name: SegmentPart): Column => file.column(partName(segment, name))
    const [terms, postings] = [part('terms'), part('postings')]
    const [merged, storedMerged] = [new Tally(), new Tally()]
    const [grams, storedGrams] = [new Tally(), new Tally()]
    const runs = rule.mergedRuns ? Math.floor(terms.count / RUN_TERMS) : 0
    visitSorted(terms, (term, number) => {
      if (number % TICK_ROWS === 0) tick((segment + number / terms.count) / segments.length / 2)
      const [hash, run] = [Tally.hashOf(term), Math.floor(number / RUN_TERMS)]
      for (const row of listAt(postings, number, sstable.rowCount)) {
        stored.add(hash, row)
        if (run < runs) merged.add(run, row)
      }
      if (!rule.substrings) return
      const pieces = new Set(Array.from(term, (_, at) => term.slice(at, at + GRAM_BYTES)))
      for (const gram of pieces) grams.add(Tally.hashOf(gram), number)
    })
    for (let run = 0; run < runs; run++) {
      for (const row of listAt(part('runs'), run, sstable.rowCount)) storedMerged.add(run, row)
    }
    if (rule.substrings) {
      visitSorted(part('grams'), (gram, number) => {
        const hash = Tally.hashOf(gram)
        for (const term of listAt(part('gramTerms'), number, terms.count)) storedGrams.add(hash, term)
      })
    }
    if (!merged.equals(storedMerged)) return 'has merged lists of rows that are not those of its terms'
    if (!grams.equals(storedGrams)) return 'has trigrams that are not those of its terms'
  }

  const values = sstable.values(column.id)
  const multiCell = isMultiCell(column.type)
  for (let row = 0; values && row < sstable.rowCount; row++) {
    if (row % TICK_ROWS === 0) tick((1 + row / sstable.rowCount) / 2)
    let value: Uint8Array | null = values.value(row)
    if (value && multiCell) value = liveCollection(readCollection(values.reader(row)), column.type, 0)
    if (value) for (const term of new Set(rule.terms(value))) implied.add(Tally.hashOf(term), row)
  }
  if (stored.equals(implied)) return undefined
  if (stored.count === implied.count) return 'has other terms than its table gives'
  return `has ${countOf(stored.count, 'posting')}, where its table gives ${implied.count}`
}

export function compareVectorIndex(
  file: BlockFile<VectorIndexProperties>,
  sstable: SSTable,
  columnId: number,
  tick: Tick,
): string | undefined {
  const { dimension, similarity, segments } = file.properties
  const [stored, implied] = [new Tally(), new Tally()]
  segments.forEach(({ nodes, layers }, segment) => {
    const [rows, vectors] = [file.column(vectorPart(segment, 'rows')), file.column(vectorPart(segment, 'vectors'))]
    const links = Array.from({ length: layers }, (_, layer) => file.column(vectorPart(segment, `links.${layer}`)))
    if (layers > 0) links.push(file.column(vectorPart(segment, 'twins')))
    for (let node = 0; node < nodes; node++) {
      if (node % TICK_ROWS === 0) tick((segment + node / nodes) / segments.length / 2)
      stored.add(Tally.hashOf(vectors.binary(node)), rows.value(node)?.readUInt32BE())
      for (const lists of links) listAt(lists, node, nodes)
    }
  })

  const values = sstable.values(columnId)
  const vector = new Float32Array(dimension)
  for (let row = 0; values && row < sstable.rowCount; row++) {
    if (row % TICK_ROWS === 0) tick((1 + row / sstable.rowCount) / 2)
    if (!values.seek(row) || values.end - values.start !== dimension * 4) continue
    readVector(values.bytes, values.start, values.end, vector)
    if (canScore(similarity, vector)) implied.add(Tally.hashOf(values.binary(row)), row)
  }
  if (stored.equals(implied)) return undefined
  if (stored.count === implied.count) return 'has other vectors than its table'
  return `has ${countOf(stored.count, 'vector')}, where its table has ${implied.count}`
}
