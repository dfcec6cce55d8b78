export interface CaseStep {
  readonly line: number
  readonly cql: string
  /** Absent where the case says nothing about rows. */
  rows?: unknown[]
  ordered: boolean
  error?: string
  readonly warnings: string[]
}

/** Reads the .cqltest format, which docs/development.md describes. */
export function parseCase(text: string) {
  const steps: CaseStep[] = []
  for (const [index, line] of text
    .split('\n')
    .map((raw) => raw.trim())
    .entries()) {
    if (line === '' || line.startsWith('#')) continue
    if (!/^([=!~]|ordered$)/.test(line)) {
      steps.push({ line: index + 1, cql: line, ordered: false, warnings: [] })
      continue
    }
    const step = steps.at(-1)
    if (!step) throw new Error(`Line ${index + 1} expects something of no statement`)
    const rest = line.slice(1).trim()
    if (line === 'ordered') step.ordered = true
    else if (line[0] === '!') step.error = rest
    else if (line[0] === '~') step.warnings.push(rest)
    else step.rows = [...(step.rows ?? []), ...(rest === 'none' ? [] : [JSON.parse(rest)])]
  }
  if (!steps.some((step) => step.rows || step.error !== undefined || step.warnings.length > 0)) {
    throw new Error('The case expects nothing')
  }
  return steps
}
