import { formatShare } from '../../plan'
import { FEWEST_ROWS } from '../explain/findings/case'
import type { CopyDesign } from './copy-design'
import { entryKeys, sourceColumns } from './copy-entries'
import { eachMatch, selecting, startRun } from './reading'
import type { Subject } from './subject'

const SAMPLED_ROWS = 20_000
const MOST_IN_ONE = 0.5

/** For a copy that has most of the table in one partition, whichever partition the query reads. Buckets prevent that. */
export async function lopsidedWarning(subject: Subject, design: CopyDesign): Promise<string | undefined> {
  if (design.partition.some(({ origin }) => origin.kind === 'bucket')) return undefined
  const stride = Math.ceil((subject.size + 1) / SAMPLED_ROWS)
  const sizes = new Map<string, number>()
  let [rows, sampled, largest] = [0, 0, 0]
  await eachMatch(startRun(subject, { ...selecting(subject.query, sourceColumns(design)), where: [] }), (row) => {
    if (rows++ % stride !== 0) return true
    sampled++
    const partitions = entryKeys(design, row).flatMap(
      (key) =>
        key
          ?.slice(0, design.partition.length)
          .map((value) => Buffer.from(value).toString('hex'))
          .join() ?? [],
    )
    for (const partition of new Set(partitions)) {
      const size = (sizes.get(partition) ?? 0) + 1
      sizes.set(partition, size)
      largest = Math.max(largest, size)
    }
    return true
  })
  if (sampled < FEWEST_ROWS || largest < sampled * MOST_IN_ONE) return undefined
  return `One partition would hold ${formatShare(largest / sampled)} of the table, and grow with it on one set of replicas.`
}
