import type { AnalyzerSpec, TermFilters } from '../schema'
import { createAnalyzer } from './create-analyzer'
import { termFilter } from './term-filter'
import type { AnalysisStep, AnalysisTrace, TracedToken } from './trace-model'

/** In the order in which `termFilter` applies them. */
const STEPS: readonly AnalysisStep[] = ['letterCase', 'stopWords', 'stemmer', 'nfc', 'ascii']

/** What each step of an analyzer does to a text. The last forms that are not null are the terms of `analyze`. */
export function traceAnalysis(spec: AnalyzerSpec, text: string): AnalysisTrace {
  const filters: TermFilters = spec.kind === 'noop' ? {} : spec
  const steps = STEPS.filter((step) => filters[step])
  const upTo = steps.map((_, last) =>
    termFilter(Object.fromEntries(steps.slice(0, last + 1).map((step) => [step, filters[step]]))),
  )
  const bytes = Buffer.from(text)
  const tokens: TracedToken[] = []
  let [passed, end] = [0, 0]
  createAnalyzer(spec).split(bytes, 0, bytes.length, (from, to) => {
    const token = bytes.toString('utf8', from, to)
    const start = end + bytes.toString('utf8', passed, from).length
    ;[passed, end] = [to, start + token.length]
    tokens.push({ start, end, forms: [token, ...upTo.map((filter) => (filter ? filter(token) : token))] })
  })
  return { steps, tokens }
}
