import { countOf, formatCost, formatCount, formatMilliseconds } from './figures'
import type { Actuals, ClusterModel, Finding, Plan, PlanNode, PlanPredicate } from './model'

/** The plan for a terminal or a review, a line each. A line break in users' text stays within its line. */
export function planLines(plan: Plan): string[] {
  const { chosen, forced, rejected, milliseconds, findings, cluster, warnings } = plan
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : []
  const choices = chosen ? [chosen, ...rejected] : []
  return [
    ...nodeLines(plan.root, '', ''),
    ...(milliseconds === undefined ? [] : [`Ran in ${formatMilliseconds(milliseconds)}`]),
    ...section(
      'Plans',
      choices.map(({ id, summary, cost }, place) => {
        const verdict = place > 0 ? 'rejected' : forced ? 'forced  ' : 'chosen  '
        return `${verdict}  ${summary} [${id}], cost ${formatCost(cost)}`
      }),
    ),
    ...section(`On a cluster of ${countOf(cluster.nodes, 'node')} (a model of Cassandra 5.0)`, clusterLines(cluster)),
    ...section('Findings', findings.flatMap(findingLines)),
    ...section('Warnings', warnings),
  ]
}

/** "bio LIKE 'Running' (terms: run)" */
export function predicateText({ cql, terms }: PlanPredicate): string {
  return terms ? `${cql} (${terms.length > 0 ? `terms: ${terms.join(', ')}` : 'no terms'})` : cql
}

/** The counters that are not 0, such as "2 SSTables touched". */
export function counterTexts(actual: Actuals): string[] {
  const counters: [count: number, noun: string, state: string][] = [
    [actual.sstablesTouched, 'SSTable', ' touched'],
    [actual.sstablesSkipped, 'SSTable', ' skipped'],
    [actual.blocksRead, 'block', ' read'],
    [actual.blocksSkipped, 'block', ' skipped'],
    [actual.staleCandidates, 'stale candidate', ''],
    [actual.tombstones, 'tombstone', ''],
  ]
  return counters.filter(([count]) => count > 0).map(([count, noun, state]) => countOf(count, noun) + state)
}

function nodeLines(node: PlanNode, lead: string, indent: string): string[] {
  const { operator, subject, estimatedRows, actual, predicates, note, children } = node
  const rows = actual
    ? `${countOf(actual.rows, 'row')}, estimated ${formatCount(estimatedRows)}; ${formatMilliseconds(actual.milliseconds)}`
    : `estimated ${countOf(estimatedRows, 'row')}`
  const details = [...predicates.map(predicateText), note, actual && counterTexts(actual).join(', ')]
  return [
    `${lead}${[operator, subject].filter(Boolean).join(' ')}  (${rows})`,
    ...details.filter(Boolean).map((line) => `${indent}${children.length > 0 ? '│' : ' '}   ${line}`),
    ...children.flatMap((child, place) =>
      place < children.length - 1
        ? nodeLines(child, `${indent}├─ `, `${indent}│  `)
        : nodeLines(child, `${indent}└─ `, `${indent}   `),
    ),
  ]
}

function clusterLines(cluster: ClusterModel): string[] {
  const { summary, nodesAsked, tokenRangesAsked, rowsRead, partitionsRead, access } = cluster
  const ranges = tokenRangesAsked > 0 ? ` for ${countOf(tokenRangesAsked, 'token range')}` : ''
  const reads = `, and reads about ${countOf(rowsRead, 'row')} in ${countOf(partitionsRead, 'partition')}`
  return [
    summary,
    `It asks ${countOf(nodesAsked, 'node')}${ranges}${access === 'write' && rowsRead === 0 ? '' : reads}.`,
  ]
}

function findingLines({ id, severity, title, evidence, fixes }: Finding): string[] {
  return [
    `${severity === 'problem' ? 'Problem' : 'Advice'}: ${title} [${id}]`,
    `  ${evidence}`,
    ...fixes.flatMap(({ title, statements, query }) => [
      `  Fix: ${title}`,
      ...[...statements, ...(query === undefined ? [] : [query])].map((cql) => `    ${cql};`),
    ]),
  ]
}
