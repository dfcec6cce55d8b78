import { BEYOND_ALL, partitionPoint, prefixEnd, successor } from '../binary'
import type { Binary, BinaryRange } from '../binary'
import { ByteReader } from '../byte-reader'
import { DistinctSketch } from './distinct-sketch'

/** Sort forms are cut to this length. */
export const FORM_BYTES = 32
export const HISTOGRAM_POINTS = 256

const NO_FORMS: BinaryRange = { from: BEYOND_ALL, to: '' }

function overlaps(a: BinaryRange, b: BinaryRange): boolean {
  return a.from < b.to && b.from < a.to
}

/** Where `form` lies between two others, from 0 to 1, taking each for a fraction in base 256. */
function interpolate(below: Binary, form: Binary, above: Binary): number {
  let shared = 0
  while (shared < below.length && below[shared] === above[shared]) shared++
  const [low, middle, high] = [below, form, above].map((one) => {
    let value = 0
    for (let at = shared; at < shared + 6; at++) value = value * 256 + (one.charCodeAt(at) || 0)
    return value
  })
  return high > low ? Math.min(1, Math.max(0, (middle - low) / (high - low))) : 0.5
}

/**
 * What an SSTable knows of one column's stored values, expired ones included. Its blob holds their number, a sketch of
 * the distinct ones and, for a type with a sort form, an equi-depth histogram and the extremes of each *zone*, a run of
 * `SSTable.zoneRows` rows.
 */
export class ColumnStatistics {
  readonly values: number = 0
  readonly sketch: DistinctSketch = new DistinctSketch()
  private readonly histogram: Binary[] = []
  private readonly zones: BinaryRange[] = []
  private readonly span: BinaryRange = NO_FORMS
  private knownDistinct: number | undefined = undefined

  /** Without a blob, the column has no values. */
  constructor(blob: Buffer | undefined) {
    if (!blob) return
    const reader = new ByteReader(blob)
    this.values = reader.varint()
    this.sketch = new DistinctSketch(reader.sized())
    for (let points = reader.count(); points > 0; points--) this.histogram.push(reader.binary())
    let { from, to } = NO_FORMS
    while (!reader.done) {
      const zone = reader.byte() ? { from: reader.binary(), to: above(reader.binary()) } : NO_FORMS
      this.zones.push(zone)
      if (zone.from < from) from = zone.from
      if (zone.to > to) to = zone.to
    }
    this.span = { from, to }
  }

  get distinct(): number {
    return (this.knownDistinct ??= Math.max(1, Math.min(this.values, Math.round(this.sketch.count()))))
  }

  /** False only if no value lies in the range of sort forms. */
  mayHold(forms: BinaryRange): boolean {
    return overlaps(this.span, forms)
  }

  zoneMayHold(zone: number, forms: BinaryRange): boolean {
    return overlaps(this.zones.at(zone) ?? NO_FORMS, forms)
  }

  /** About how many values lie in the range of sort forms. */
  countIn(forms: BinaryRange): number {
    if (forms.from >= forms.to || !this.mayHold(forms)) return 0
    const { histogram, values } = this
    const isSingle = forms.to === successor(forms.from)
    const from = forms.from.slice(0, FORM_BYTES)
    const to = forms.to.length > FORM_BYTES ? successor(forms.to.slice(0, FORM_BYTES)) : forms.to
    const points = this.pointsBelow(to) - this.pointsBelow(from)
    const isCut = from.length === FORM_BYTES
    if (histogram.length === values && !(isSingle && isCut)) return points
    if (!isSingle) return Math.max(1, (this.shareBelow(to) - this.shareBelow(from)) * values)
    if (points > 2 && !isCut) return (points / histogram.length) * values
    // A value that the histogram does not show to be common is at most about one of its steps.
    return Math.min(values / this.distinct, Math.max(1, ((points + 1) / histogram.length) * values))
  }

  private pointsBelow(form: Binary): number {
    return partitionPoint(0, this.histogram.length, (place) => this.histogram[place] < form)
  }

  /** Each point of the histogram stands in the middle of its step. */
  private shareBelow(form: Binary): number {
    const { histogram, span } = this
    if (form <= span.from || form >= span.to) return form <= span.from ? 0 : 1
    const place = this.pointsBelow(form)
    const [low, high] = [Math.max(0, place - 0.5), Math.min(histogram.length, place + 0.5)]
    const part = interpolate(histogram[place - 1] ?? span.from, form, histogram[place] ?? span.to)
    return (low + part * (high - low)) / histogram.length
  }
}

/** The least form that is above a value whose form, perhaps cut, is `greatest`. */
function above(greatest: Binary): Binary {
  return greatest.length < FORM_BYTES ? successor(greatest) : prefixEnd(greatest)
}
