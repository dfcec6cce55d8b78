import { ByteWriter, isCollection, typeOf, unpackCollection, unpackFields } from '../../types'
import type { CollectionSpec, TypeSpec } from '../../types'
import { compareBinary, toBinary } from '../binary'
import type { Binary } from '../binary'
import { mergeData } from './merge'
import { NEVER, NO_RANGES, toWriteTime } from './row'
import type { Cell, Collection, ColumnData, Deletion, Element, Liveness, Row, WriteTime } from './row'

const NO_BYTES = new Uint8Array(0)
const scratch = new ByteWriter()

/** When and for how long a statement writes. */
export class WriteStamp {
  readonly liveness: Liveness
  readonly deletion: Deletion

  constructor(timestamp: WriteTime, ttl: number, now: number) {
    this.liveness = { timestamp, ttl, expiresAt: ttl > 0 ? now + ttl : NEVER }
    this.deletion = { timestamp, deletedAt: now }
  }

  /** A null value gives a tombstone. */
  cell(value: Uint8Array | null): Cell {
    const { timestamp, ttl, expiresAt } = this.liveness
    if (value) return { timestamp, ttl, expiresAt, value }
    return { timestamp, ttl: 0, expiresAt: this.deletion.deletedAt, value }
  }

  element(order: Binary, path: Uint8Array, value: Uint8Array | null): Element {
    const { timestamp, ttl, expiresAt } = this.cell(value)
    return { timestamp, ttl, expiresAt, value, order, path }
  }

  /** The element of a set, or the entry of a map, with this key. */
  keyedElement(spec: CollectionSpec, key: Uint8Array, value: Uint8Array | null): Element {
    scratch.length = 0
    typeOf(spec.kind === 'map' ? spec.key : spec.element).writeOrdered(key, 0, key.length, scratch)
    return this.element(toBinary(scratch.written()), key, value)
  }

  /** A field of a user type that is not frozen. As in Cassandra, its path is its number in two bytes. */
  field(place: number, value: Uint8Array | null): Element {
    const path = Uint8Array.of(place >> 8, place)
    return this.element(toBinary(path), path, value)
  }

  /**
   * The elements of a packed collection, as an addition. Those of a list are placed by `listPlace`: appending takes a
   * fresh write time, and prepending its negation.
   */
  addition(spec: CollectionSpec, packed: Uint8Array, listPlace: number): Collection {
    const parts = unpackCollection(spec, packed)
    const elements: Element[] = []
    for (let i = 0; i < parts.length; i++) {
      if (spec.kind === 'list') elements.push(this.element(listOrder(listPlace, i), NO_BYTES, parts[i]))
      else elements.push(this.keyedElement(spec, parts[i], spec.kind === 'set' ? NO_BYTES : parts[++i]))
    }
    return { deletion: undefined, elements: elements.sort((a, b) => compareBinary(a.order, b.order)) }
  }

  /** A whole new collection or user type. As in Cassandra, the old one is deleted a microsecond earlier. */
  replacement(spec: TypeSpec, packed: Uint8Array | null, listPlace: number): Collection {
    const { timestamp, deletedAt } = this.deletion
    const deletion = { timestamp: toWriteTime(BigInt(timestamp) - 1n), deletedAt }
    if (!packed) return { deletion, elements: [] }
    if (isCollection(spec)) return { deletion, elements: this.addition(spec, packed, listPlace).elements }
    return {
      deletion,
      elements: unpackFields(packed).flatMap((value, place) => (value ? [this.field(place, value)] : [])),
    }
  }
}

function listOrder(place: number, index: number): Binary {
  scratch.length = 0
  scratch.int64(place)
  scratch.bytes[0] ^= 0x80
  scratch.int32(index)
  return toBinary(scratch.written())
}

/** Gathers what one statement does to one row. */
export class RowBuilder {
  marker: Liveness | undefined = undefined
  deletion: Deletion | undefined = undefined
  private readonly cells: (ColumnData | undefined)[] = []

  put(columnId: number, data: ColumnData): void {
    while (this.cells.length <= columnId) this.cells.push(undefined)
    this.cells[columnId] = mergeData(this.cells[columnId], data, undefined)
  }

  /** `stored` with what has been put so far. */
  over(columnId: number, stored: ColumnData | undefined): ColumnData | undefined {
    return mergeData(stored, this.cells[columnId], undefined)
  }

  build(key: Binary, keyValues: readonly Uint8Array[]): Row {
    return { key, keyValues, marker: this.marker, deletion: this.deletion, ranges: NO_RANGES, cells: this.cells }
  }
}
