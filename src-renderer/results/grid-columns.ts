import type { TypeSpec } from '../../src-engine/types'
import type { PagedRows } from './paged-rows'
import { textOf, type GridColumn } from './values'

const NUMBER_TYPES: readonly string[] = 'tinyint smallint int bigint varint float double decimal counter'.split(' ')
const CHARACTER_WIDTH = 7.3
const PADDING = 24
const WIDEST = 620
const SAMPLE_ROWS = 100
/** The characters that a column leaves room for when it has no value yet. */
const USUAL_LENGTHS: Partial<Record<TypeSpec['kind'], number>> = { uuid: 36, timeuuid: 36, timestamp: 24, time: 18 }

export function isNumeric({ type }: GridColumn): boolean {
  return NUMBER_TYPES.includes(type)
}

/** Each column is sized to its header and its first rows. */
export function columnWidths(pages: PagedRows): number[] {
  const sample = Array.from({ length: SAMPLE_ROWS }, (_, index) => pages.rowAt(index))
  return pages.columns.map(({ name, type, kind, spec }, place) => {
    const lengths = sample.flatMap((row) => textOf(spec, row?.[place] ?? null)?.length ?? [])
    const header = Math.max(name.length + (kind && kind !== 'regular' ? 4 : 1), type.length)
    const values = lengths.length > 0 ? Math.max(6, ...lengths) : (USUAL_LENGTHS[spec.kind] ?? 14)
    return Math.min(WIDEST, Math.ceil(Math.max(header, values) * CHARACTER_WIDTH) + PADDING)
  })
}
