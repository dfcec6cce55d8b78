// zod/mini compiles no code at run time, which the screens' security policy would refuse.
import * as z from 'zod/mini'
import { corrupt, invalid, SibylError } from '../errors'
import { jsonExcess } from '../types'
import { formatCount } from './figures'
import { FINDING_IDS, OPERATORS, PLAN_VERSION, type Plan, type PlanNode } from './model'

export const MAX_PLAN_BYTES: number = 16 * 2 ** 20
export const MAX_PLAN_DEPTH = 64
export const MAX_PLAN_OPERATORS = 10_000
const MAX_LIST_LENGTH = 1000

const text = z.string()
const amount = z.number().check(z.nonnegative())
const boundedList = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniArray<Item> =>
  z.array(item).check(z.maxLength(MAX_LIST_LENGTH))
const texts = z.array(text)

const nodeShape: z.ZodMiniType<PlanNode> = z.object({
  operator: z.enum(OPERATORS),
  subject: text,
  note: z.optional(text),
  index: z.optional(z.object({ name: text, kind: z.enum(['sasi', 'sai', 'legacy']) })),
  predicates: boundedList(z.object({ cql: text, column: text, terms: z.optional(texts) })),
  estimatedRows: amount,
  actual: z.optional(
    z.object({
      rows: amount,
      milliseconds: amount,
      sstablesTouched: amount,
      sstablesSkipped: amount,
      blocksRead: amount,
      blocksSkipped: amount,
      staleCandidates: amount,
      tombstones: amount,
    }),
  ),
  sources: z.optional(z.array(z.object({ source: text, storedRows: amount, rows: amount, skipped: z.optional(text) }))),
  children: z.array(z.lazy(() => nodeShape)),
})

const choiceShape = z.object({ id: text, summary: text, cost: amount })
const fixShape = z.object({
  title: text,
  statements: boundedList(text),
  destructive: z.boolean(),
  query: z.optional(text),
})

const planShape: z.ZodMiniType<Plan> = z.object({
  version: z.literal(PLAN_VERSION),
  statement: text,
  keyspace: z.optional(text),
  analyzed: z.boolean(),
  milliseconds: z.optional(amount),
  root: nodeShape,
  findings: boundedList(
    z.object({
      id: z.enum(FINDING_IDS),
      severity: z.enum(['problem', 'advice']),
      title: text,
      evidence: text,
      fixes: boundedList(fixShape),
    }),
  ),
  chosen: z.optional(choiceShape),
  forced: z.boolean(),
  rejected: boundedList(choiceShape),
  filtering: z.optional(z.object({ allowed: z.boolean(), blamed: texts })),
  cluster: z.object({
    nodes: amount,
    tokensPerNode: amount,
    replicationFactor: amount,
    access: z.enum(['partitions', 'range-scan', 'index', 'write']),
    summary: text,
    indexes: texts,
    filteredAfterwards: texts,
    nodesAsked: amount,
    tokenRangesAsked: amount,
    rowsRead: amount,
    partitionsRead: amount,
    plan: z.optional(text),
  }),
  trace: z.optional(
    z.object({
      id: text,
      coordinator: text,
      consistency: text,
      microseconds: amount,
      rows: amount,
      morePages: z.boolean(),
      events: boundedList(z.object({ activity: text, node: text, thread: text, microseconds: amount })),
      eventsLeftOut: amount,
    }),
  ),
  warnings: boundedList(text),
})

/** What every version of a plan file has. */
const envelopeShape = z.object({ version: z.int().check(z.positive()), statement: text, root: z.unknown() })
const parentShape = z.object({ children: z.array(z.unknown()) })

/** Call before reading a file into memory. `readPlan` checks it too. */
export function checkPlanSize(name: string, bytes: number): void {
  if (bytes > MAX_PLAN_BYTES)
    throw invalid(`${name} is too large for a plan: the most is ${MAX_PLAN_BYTES / 2 ** 20} MiB`)
}

function parseJson(name: string, bytes: Uint8Array): unknown {
  let json: string
  try {
    json = new TextDecoder('utf-8', { fatal: true }).decode(bytes).trim()
  } catch {
    throw invalid(`${name} is not a Sibyl plan: it is not UTF-8 text. Only a plan's JSON, saved as UTF-8, opens again`)
  }
  if (json === '') throw corrupt(name, 'it is empty')
  const excess = jsonExcess(json)
  if (excess) throw invalid(`${name} is too large for a plan: ${excess}`)
  try {
    return JSON.parse(json)
  } catch (error) {
    if (json.startsWith('{')) throw corrupt(name, `its JSON is cut short or malformed (${(error as Error).message})`)
    throw invalid(`${name} is not a Sibyl plan: it is not JSON. Only a plan exported as JSON opens again`)
  }
}

/** Goes level by level, so that no file can overflow the stack. */
function checkTreeSize(name: string, root: unknown): void {
  let count = 0
  for (let level = [root], depth = 1; level.length > 0; depth++) {
    count += level.length
    if (depth > MAX_PLAN_DEPTH)
      throw invalid(`${name} is nested too deeply: a plan has at most ${MAX_PLAN_DEPTH} levels`)
    if (count > MAX_PLAN_OPERATORS) {
      throw invalid(`${name} is too large to show: it has over ${formatCount(MAX_PLAN_OPERATORS)} operators`)
    }
    level = level.flatMap((node) => parentShape.safeParse(node).data?.children ?? [])
  }
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const place = z.core.toDotPath(issue.path)
  if (issue.input === undefined) return `${place} is missing`
  if (issue.code === 'invalid_type')
    return `${place} is not ${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}`
  if (issue.code === 'too_small') return `${place} is negative`
  if (issue.code === 'too_big') return `${place} has over ${formatCount(MAX_LIST_LENGTH)} items`
  return `${place} has a value that this version of Sibyl does not know`
}

/**
 * Reads a plan's JSON. A failure is a `SibylError` that starts with `name`. Only the shape is vouched for: the text and
 * the CQL may be anyone's.
 */
export function readPlan(name: string, bytes: Uint8Array): Plan {
  checkPlanSize(name, bytes.length)
  const json = parseJson(name, bytes)
  const envelope = envelopeShape.safeParse(json).data
  if (envelope?.root === undefined) {
    throw invalid(`${name} is not a Sibyl plan: it lacks a plan's version, statement or root`)
  }
  if (envelope.version > PLAN_VERSION) {
    const versions = `it is a plan of version ${envelope.version}, and this one reads version ${PLAN_VERSION}`
    throw new SibylError('newer-format', `${name} needs a newer Sibyl: ${versions}`)
  }
  checkTreeSize(name, envelope.root)
  const parsed = planShape.safeParse(json, { reportInput: true })
  if (!parsed.success) throw corrupt(name, describeIssue(parsed.error.issues[0]))
  return parsed.data
}
