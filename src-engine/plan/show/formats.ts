import type { Plan } from '../model'
import { planLines } from '../text'
import { planReport } from './html'
import { printable } from './printable'
import { planPicture } from './svg'
import { compactCql } from './wording'

export const PLAN_FORMATS = ['text', 'json', 'svg', 'html'] as const
export type PlanFormat = (typeof PLAN_FORMATS)[number]

function printableLines(lines: readonly string[]): string {
  return `${lines.map(printable).join('\n')}\n`
}

const SPELLINGS: Readonly<Record<PlanFormat, (plan: Plan) => string>> = {
  text: (plan) => printableLines([compactCql(plan.statement), '', ...planLines(plan)]),
  json: (plan) => printableLines(JSON.stringify(plan, undefined, 2).split('\n')),
  svg: (plan) => planPicture(plan).svg,
  html: planReport,
}

/** A whole file. It is safe to print at a terminal, and the JSON still gives back every string exactly. */
export function spellPlan(plan: Plan, format: PlanFormat): string {
  return SPELLINGS[format](plan)
}
