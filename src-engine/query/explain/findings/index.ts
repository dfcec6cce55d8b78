import type { Finding } from '../../../plan'
import { contradictoryBounds } from './bounds'
import type { Case, Rule } from './case'
import { fullScan, needsFiltering, postFiltering } from './filtering'
import { booleanIndex, distinctWithIndex, lowSelectivity, nearlyUniqueIndex } from './index-choice'
import { fruitlessPatterns, missedPatterns } from './patterns'
import { redundantIndexes, unusedIndexes } from './spare-indexes'
import { manyTombstones } from './tombstones'

export { blamedFor } from './filtering'

const RULES: readonly Rule[] = [
  needsFiltering,
  contradictoryBounds,
  lowSelectivity,
  distinctWithIndex,
  fullScan,
  postFiltering,
  booleanIndex,
  nearlyUniqueIndex,
  redundantIndexes,
  unusedIndexes,
]

/** The problems first. A system table has no findings, since nothing about it can be changed. */
export async function judge(subject: Case): Promise<Finding[]> {
  if (subject.plan.table.definition.id < 0) return []
  const findings = RULES.flatMap((rule) => rule(subject))
  const fruitless = fruitlessPatterns(subject)
  findings.push(...(await manyTombstones(subject)))
  findings.unshift(...(await missedPatterns(subject, fruitless)))
  return findings.toSorted((a, b) => Number(a.severity === 'advice') - Number(b.severity === 'advice'))
}
