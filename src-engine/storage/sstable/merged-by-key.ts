import type { Binary } from '../binary'
import type { SSTable } from './sstable'

/** A row of an SSTable. */
export interface RowPlace {
  readonly sstable: SSTable
  readonly number: number
}

interface Input extends RowPlace {
  number: number
  /** Undefined after the last row. */
  key: Binary | undefined
}

function advance(input: Input): Input {
  input.key = ++input.number < input.sstable.rowCount ? input.sstable.keys.binary(input.number) : undefined
  return input
}

/** Each key of the SSTables in order, with the places that have it, which serve until the next. `tick` is told the share done. */
export function* mergedByKey(
  sstables: readonly SSTable[],
  tick: (fraction: number) => void,
): Generator<{ key: Binary; holders: readonly RowPlace[] }, void> {
  const inputs = sstables.map((sstable) => advance({ sstable, number: -1, key: undefined }))
  const total = sstables.reduce((sum, { rowCount }) => sum + rowCount, 0)
  for (let given = 0; ; given++) {
    let least: Binary | undefined
    for (const { key } of inputs) if (key !== undefined && (least === undefined || key < least)) least = key
    if (least === undefined) return
    if (given % 1024 === 0) tick(inputs.reduce((sum, { number }) => sum + number, 0) / total)
    const holders = inputs.filter(({ key }) => key === least)
    yield { key: least, holders }
    holders.forEach(advance)
  }
}
