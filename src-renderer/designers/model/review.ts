import { isSchemaStatement, parseStatement, quoteName } from '../../../src-engine/cql'
import { SibylError } from '../../../src-engine/errors'
import { changeSchema, type Schema, type SchemaContext } from '../../../src-engine/schema'

/** The part of a form that a remark belongs beside. */
export type Place = 'name' | 'key' | 'columns' | 'replication' | `column:${string}` | `option:${string}`

export interface Remark {
  /** `missing` is something still to fill in. It stops the run as an `error` does. */
  readonly tone: 'missing' | 'error' | 'warning' | 'note'
  readonly message: string
  /** Absent for the design as a whole. */
  readonly place?: Place
}

export interface Step {
  /** Without a semicolon. */
  readonly cql: string
  readonly place?: Place
  /** The column whose values it deletes. */
  readonly drops?: string
}

/** What a design would run, and what the engine's rules say of it. */
export interface Review {
  readonly steps: readonly Step[]
  readonly remarks: readonly Remark[]
}

/** A directory that has views switched off says so when the statement runs. */
const CONTEXT: SchemaContext = { keyspace: undefined, sasiEnabled: true, viewsEnabled: true, defaultIndex: 'legacy' }

export function blocks({ tone }: Remark): boolean {
  return tone === 'missing' || tone === 'error'
}

export function isRunnable({ steps, remarks }: Review): boolean {
  return steps.length > 0 && !remarks.some(blocks)
}

export function scriptOf({ steps }: Review): string {
  return steps.map(({ cql }) => `${cql};\n`).join('')
}

/** Applies the steps in order to a copy of the schema. One that fails is passed over, and one that changes nothing is left out. */
export function rehearse(schema: Schema, steps: readonly Step[]): Review {
  const remarks: Remark[] = []
  const needed = steps.filter(({ cql, place }) => {
    try {
      const { statement } = parseStatement(cql)
      if (!isSchemaStatement(statement)) throw new SibylError('internal', `Not a change of the schema: ${cql}`)
      const before = schema
      const change = changeSchema(before, statement, CONTEXT)
      remarks.push(...change.warnings.map((message): Remark => ({ tone: 'warning', message, place })))
      schema = change.schema
      return schema !== before
    } catch (error) {
      if (!(error instanceof SibylError)) throw error
      remarks.push({ tone: 'error', message: error.message, place })
      return true
    }
  })
  return { steps: needed, remarks }
}

/**
 * The engine stops at a statement's first fault, and does not say where it lies. A probe is a small statement with one
 * part of the design, so each part gets its own remarks.
 */
export function probe(schema: Schema, probes: readonly Step[]): Remark[] {
  return probes.flatMap((step) => rehearse(schema, [step]).remarks)
}

/** `found` has remarks on the parts. Those on the whole are added where they say something new. */
export function reviewSteps(schema: Schema, steps: readonly Step[], found: readonly Remark[]): Review {
  const whole = rehearse(schema, steps)
  const stops = found.filter(blocks)
  const isNew = (remark: Remark): boolean =>
    !found.some(({ message }) => message === remark.message) &&
    !(blocks(remark) && stops.some(({ place }) => remark.place === undefined || remark.place === place))
  return { steps: whole.steps, remarks: [...found, ...whole.remarks.filter(isNew)] }
}

/** A name that is still blank shows as a gap. */
export function printName(name: string, quote: (name: string) => string = quoteName): string {
  return name === '' ? '…' : quote(name)
}

/** What there is to say of a name that the user gives, before any rule sees it. */
export function nameRemarks(
  name: string,
  what: string,
  place: Place,
  quote: (name: string) => string = quoteName,
): Remark[] {
  if (name === '') return [{ tone: 'missing', message: `Name the ${what}.`, place }]
  if (quote(name) === name) return []
  return [{ tone: 'note', message: `Every statement must spell it with its quotes: ${quote(name)}`, place }]
}

/** `stem`, or `stem_2` and so on where that is taken. */
export function unusedName(stem: string, taken: readonly string[]): string {
  let name = stem
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`
  return name
}

export function hasError(remarks: readonly Remark[], place: Place): boolean {
  return remarks.some((remark) => remark.place === place && remark.tone === 'error')
}
