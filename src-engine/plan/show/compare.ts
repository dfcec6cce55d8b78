import { formatCost, formatCount, formatMilliseconds } from '../figures'
import type { Finding, Plan, PlanNode } from '../model'
import { predicateText } from '../text'
import { outline, type OutlineRow } from './outline'
import { clusterFacts, compactCql, planTitle } from './wording'

export interface FactChange {
  readonly label: string
  readonly before: string
  readonly after: string
  readonly changed: boolean
  /** For a figure of which less is better, where it moved by enough to matter: "12× less". */
  readonly trend?: { readonly better: boolean; readonly text: string }
}

/** One side is absent where only the other plan has the item. */
export interface Pair<Item> {
  readonly before?: Item
  readonly after?: Item
  readonly mark: 'same' | 'changed' | 'removed' | 'added'
}

export interface Comparison {
  readonly statement: FactChange
  /** Of Sibyl's own plans. */
  readonly own: readonly FactChange[]
  /** Of the models of a cluster. */
  readonly cluster: readonly FactChange[]
  readonly findings: readonly Pair<Finding>[]
  /** Each plan's operators in their order. A pair whose times alone differ is the `same`. */
  readonly operators: readonly Pair<OutlineRow>[]
}

/** Two runs of one plan differ by this much in time. */
const TIME_NOISE = { factor: 1.5, milliseconds: 1 }
/** Longer lists are paired by position, since aligning takes the product of their lengths. */
const MOST_ALIGNED = 1_000_000

function fact(label: string, before: string, after: string): FactChange {
  return { label, before, after, changed: before !== after }
}

function trendOf(before: number, after: number): FactChange['trend'] {
  const better = after < before
  const factor = Math.max(before, after) / Math.min(before, after)
  if (before === after || factor < 1.05) return undefined
  const times = Number.isFinite(factor) ? `${factor < 10 ? factor.toFixed(1) : formatCount(factor)}× ` : ''
  return { better, text: times + (better ? 'less' : 'more') }
}

function figure(label: string, spell: (value: number) => string, before?: number, after?: number): FactChange {
  const change = fact(label, before === undefined ? '' : spell(before), after === undefined ? '' : spell(after))
  return before === undefined || after === undefined ? change : { ...change, trend: trendOf(before, after) }
}

function timeChange(before?: number, after?: number): FactChange {
  const change = figure('Time', formatMilliseconds, before, after)
  if (before === undefined || after === undefined) return change
  const [less, more] = [Math.min(before, after), Math.max(before, after)]
  const isNoise = more < TIME_NOISE.factor * less || more - less < TIME_NOISE.milliseconds
  return isNoise ? { ...change, changed: false, trend: undefined } : change
}

/** Pairs as many items of equal keys as their order allows. */
function align<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
  differ: (before: Item, after: Item) => boolean,
): Pair<Item>[] {
  const [left, right] = [before.map(keyOf), after.map(keyOf)]
  const aligned = left.length * right.length <= MOST_ALIGNED
  const width = right.length + 1
  const common = new Uint32Array(aligned ? (left.length + 1) * width : 0)
  for (let i = aligned ? left.length - 1 : -1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      const at = i * width + j
      common[at] = left[i] === right[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1])
    }
  }
  const pairs: Pair<Item>[] = []
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    const leftFirst = aligned ? common[(i + 1) * width + j] >= common[i * width + j + 1] : i <= j
    if (left[i] === right[j]) {
      pairs.push({ mark: differ(before[i], after[j]) ? 'changed' : 'same', before: before[i++], after: after[j++] })
    } else if (j === right.length || (i < left.length && leftFirst))
      pairs.push({ mark: 'removed', before: before[i++] })
    else pairs.push({ mark: 'added', after: after[j++] })
  }
  return pairs
}

function operatorsDiffer(before: PlanNode, after: PlanNode): boolean {
  const plan = ({ subject, predicates, estimatedRows }: PlanNode): string =>
    JSON.stringify([subject, predicates.map(predicateText), formatCount(estimatedRows)])
  return plan(before) !== plan(after) || (!!before.actual && !!after.actual && before.actual.rows !== after.actual.rows)
}

function clusterChanges({ cluster: before }: Plan, { cluster: after }: Plan): FactChange[] {
  const later = clusterFacts(after)
  return clusterFacts(before).map(({ label, value, amount }, place) => ({
    ...figure(label, formatCount, amount, later[place].amount),
    ...fact(label, value, later[place].value),
  }))
}

/** What differs between two plans, which need not be of the same statement. Facts that neither has are left out. */
export function comparePlans(before: Plan, after: Plan): Comparison {
  const known = (change: FactChange): boolean => change.before !== '' || change.after !== ''
  const returned = ({ root }: Plan): string => (root.actual ? formatCount(root.actual.rows) : '')
  return {
    statement: fact('Statement', compactCql(before.statement), compactCql(after.statement)),
    own: [
      fact('Plan', planTitle(before), planTitle(after)),
      figure('Cost', formatCost, before.chosen?.cost, after.chosen?.cost),
      timeChange(before.milliseconds, after.milliseconds),
      fact('Rows returned', returned(before), returned(after)),
    ].filter(known),
    cluster: clusterChanges(before, after).filter(known),
    findings: align(
      before.findings,
      after.findings,
      ({ id }) => id,
      (one, other) => one.title !== other.title,
    ),
    operators: align(
      outline(before.root),
      outline(after.root),
      ({ node }) => node.operator,
      (one, other) => operatorsDiffer(one.node, other.node),
    ),
  }
}
