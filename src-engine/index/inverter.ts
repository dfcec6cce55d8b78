import { asBuffer, Uint32List } from '../storage'
import type { ByteStrings } from '../storage'
import { ByteWriter } from '../types'
import type { TermRule, TokenSink } from './term-rule'
import { TermTable } from './term-table'

const DROPPED = -1

/** Sorted terms, each with the rising numbers of the owners that have it. */
export interface Inverted {
  readonly strings: ByteStrings
  /** For each term in order, its number in `strings`. */
  readonly order: Uint32Array
  /** The owners of the term at `place` are `owners` from `starts[place]` up to `starts[place + 1]`. */
  readonly starts: Uint32Array
  readonly owners: Uint32Array
}

/** Turns owners with tokens into terms with owners: rows into postings, and terms into the lists of their trigrams. */
export class Inverter {
  private readonly tokens: TermTable = new TermTable()
  private readonly occurrences: Uint32List = new Uint32List()
  /** For each owner, where its occurrences end. */
  private readonly ends: Uint32List = new Uint32List()

  constructor(private readonly firstOwner: number) {}

  get ownerCount(): number {
    return this.ends.length
  }

  get occurrenceCount(): number {
    return this.occurrences.length
  }

  /** The bytes of the distinct tokens. */
  get tokenBytes(): number {
    return this.tokens.strings.out.length
  }

  readonly addToken: TokenSink = (bytes, start, end): void => {
    this.occurrences.push(this.tokens.intern(bytes, start, end))
  }

  finishOwner(): void {
    this.ends.push(this.occurrences.length)
  }

  /** `filter` runs once for each distinct token. */
  invert(filter?: TermRule['filter']): Inverted {
    const { strings, termOfToken } = filter ? this.filtered(filter) : { strings: this.tokens.strings }
    const order = strings.sortedIds()
    const placeOfTerm = new Int32Array(order.length)
    for (let place = 0; place < order.length; place++) placeOfTerm[order[place]] = place
    const placeOfToken = termOfToken?.map((term) => (term === DROPPED ? DROPPED : placeOfTerm[term])) ?? placeOfTerm

    const occurrences = new Int32Array(this.occurrences.items.buffer)
    const ends = this.ends.view()
    const lastOwner = new Int32Array(order.length).fill(-1)
    const starts = new Uint32Array(order.length + 1)
    for (let owner = 0, i = 0; owner < ends.length; owner++) {
      for (const end = ends[owner]; i < end; i++) {
        const place = placeOfToken[occurrences[i]]
        const counts = place !== DROPPED && lastOwner[place] !== owner
        occurrences[i] = counts ? place : DROPPED
        if (!counts) continue
        lastOwner[place] = owner
        starts[place + 1]++
      }
    }
    for (let place = 0; place < order.length; place++) starts[place + 1] += starts[place]

    const owners = new Uint32Array(starts[order.length])
    const next = starts.slice()
    for (let owner = 0, i = 0; owner < ends.length; owner++) {
      for (const end = ends[owner]; i < end; i++) {
        if (occurrences[i] !== DROPPED) owners[next[occurrences[i]]++] = this.firstOwner + owner
      }
    }
    return { strings, order, starts, owners }
  }

  private filtered(filter: NonNullable<TermRule['filter']>): { strings: ByteStrings; termOfToken?: Int32Array } {
    const tokens = this.tokens.strings
    const bytes = asBuffer(tokens.out.bytes)
    const terms = new TermTable()
    const termOfToken = new Int32Array(tokens.count)
    const out = new ByteWriter()
    for (let token = 0; token < tokens.count; token++) {
      const term = filter(bytes.toString('utf8', tokens.start(token), tokens.end(token)))
      out.length = 0
      if (term !== null) out.utf8(term)
      termOfToken[token] = term === null ? DROPPED : terms.intern(out.bytes, 0, out.length)
    }
    return { strings: terms.strings, termOfToken }
  }
}
