import { portabilityNote } from '../../errors'
import { typeName } from '../../types'
import type { Schema } from '../definitions'
import { INDEX_KIND_NAMES, indexSupport } from '../index-support'
import { SASI_ANALYZERS } from '../sasi-catalogue'
import { DESIGN_FIELDS, PLAIN_DESIGN, type DesignField, type IndexDesign, type IndexPlace } from './design'
import { createIndexCql, keepingIndexes, verdictOn } from './design-cql'
import { definitionOf } from './design-options'
import { hasField, preferredValue, usualTarget, valuesOf, whyIdle } from './fields'
import { goalOperator, OPERATOR_SPELLINGS } from './goals'

/** One value of a field. */
export interface Offer<Value> {
  readonly value: Value
  /** Why it cannot be chosen. */
  readonly disabled?: string
  /** Set where the value is Sibyl's own: what the engine's portability note says of it. */
  readonly own?: string
}

/** The fields whose first value can be refused, so that the others must be tried before an earlier field is judged. */
const SEARCHED: readonly DesignField[] = ['kind', 'target', 'analyzer', 'mode', 'similarity']
/** The place of the first field that can cause a portability note. */
const FIRST_NOTED = DESIGN_FIELDS.indexOf('analyzer')
const NOTE = portabilityNote('')

interface Outcome {
  /** The engine's refusal, or why it was not asked. */
  readonly fault?: string
  readonly isRefusal?: true
  readonly notes: readonly string[]
}

/** Tells what may be chosen for an index in one place, by putting each choice to the engine's rules. */
export class IndexDesigner {
  /** Without SASI indexes, since a twin is refused for all of its options together and for none alone. */
  private readonly schema: Schema

  constructor(readonly place: IndexPlace) {
    const { schema, table, replaces } = place
    this.schema = keepingIndexes(schema, table, ({ id, kind }) => id !== replaces?.id && kind !== 'sasi')
  }

  /** The values of a field, given the design's earlier fields. Empty where it does not apply. */
  offers<Field extends DesignField>(design: IndexDesign, field: Field): Offer<IndexDesign[Field]>[] {
    if (!hasField(this.place.column, design, field)) return []
    const at = DESIGN_FIELDS.indexOf(field)
    const start = this.plainAfter(design, at)
    const outcomes = valuesOf(field).map((value) => ({ value, ...this.judge({ ...start, [field]: value }, at, field) }))
    // A later field answers only for the notes that it adds to those of its plainest value.
    const inherited = (at > FIRST_NOTED && outcomes.find(({ fault }) => !fault)?.notes) || []
    return outcomes.map(({ value, fault, notes }) => {
      if (fault) return { value, disabled: fault }
      const own = at < FIRST_NOTED ? [] : notes.filter((note) => !inherited.includes(note))
      return own.length > 0 ? { value, own: own.map((note) => note.slice(NOTE.length)).join(' ') } : { value }
    })
  }

  /**
   * The design that has each wish that can be met, and elsewhere the recommended value, which is portable if any is.
   * Undefined where the column can have no further index.
   */
  settle(wishes: Partial<IndexDesign>): IndexDesign | undefined {
    let design = this.plainAfter(PLAIN_DESIGN, -1)
    for (const field of DESIGN_FIELDS) {
      const offers = this.offers(design, field)
      if (offers.length === 0) continue
      const usable = offers.filter(({ disabled }) => !disabled)
      const portable = usable.filter(({ own }) => !own)
      const chosen =
        usable.find(({ value }) => value === wishes[field]) ??
        portable.find(({ value }) => value === preferredValue(design, field)) ??
        portable.at(0) ??
        usable.at(0)
      if (!chosen) return undefined
      design = { ...design, [field]: chosen.value }
    }
    return { ...design, delimiter: wishes.delimiter ?? design.delimiter }
  }

  private plainAfter(design: IndexDesign, at: number): IndexDesign {
    const plain = { ...PLAIN_DESIGN, target: usualTarget(this.place.column) }
    return { ...plain, ...Object.fromEntries(DESIGN_FIELDS.slice(0, at + 1).map((field) => [field, design[field]])) }
  }

  /** The best outcome of any design that agrees with this one up to the field at `at`. */
  private judge(design: IndexDesign, at: number, asked: DesignField): Outcome {
    const { column } = this.place
    const idle = whyIdle(column, design, DESIGN_FIELDS[at])
    if (idle) return { fault: idle, notes: [] }
    const next = SEARCHED.find((field) => DESIGN_FIELDS.indexOf(field) > at && hasField(column, design, field))
    if (!next) return this.ask(design, asked)
    const outcomes: Outcome[] = []
    for (const value of valuesOf(next)) {
      const candidate = { ...design, [next]: value }
      if (whyIdle(column, candidate, next)) continue
      const outcome = this.judge(candidate, DESIGN_FIELDS.indexOf(next), asked)
      if (!outcome.fault) return outcome
      outcomes.push(outcome)
    }
    return outcomes.find(({ isRefusal }) => isRefusal) ?? outcomes[0]
  }

  private ask(design: IndexDesign, asked: DesignField): Outcome {
    const { column, sasiEnabled } = this.place
    const index = definitionOf(column, design)
    const operator = goalOperator(design)
    const support = indexSupport(index, column, operator)
    if (support !== 'served') {
      const where = support === 'no' ? `on ${typeName(column.type)}` : 'here in Cassandra'
      return { fault: `${subjectOf(design, asked)} ${OPERATOR_SPELLINGS[operator]} ${where}.`, notes: [] }
    }
    const verdict = verdictOn(this.schema, createIndexCql(this.place, index), sasiEnabled)
    if (typeof verdict === 'string') return { fault: asSentence(verdict), isRefusal: true, notes: [] }
    return { notes: verdict.warnings.filter((warning) => warning.startsWith(NOTE)) }
  }
}

function subjectOf({ kind, mode, analyzer }: IndexDesign, field: DesignField): string {
  if (field === 'goal') return 'No index serves'
  if (field === 'mode') return `${mode} mode does not serve`
  if (field === 'analyzer') return `${SASI_ANALYZERS[analyzer].shortName} does not serve`
  return `${kind === 'legacy' ? 'A legacy index' : INDEX_KIND_NAMES[kind]} does not serve`
}

function asSentence(message: string): string {
  return `${message[0].toUpperCase()}${message.slice(1)}${message.endsWith('.') ? '' : '.'}`
}
