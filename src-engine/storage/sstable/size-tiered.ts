/** Cassandra's defaults for SizeTieredCompactionStrategy. */
const DEFAULTS = {
  min_threshold: 4,
  max_threshold: 32,
  bucket_low: 0.5,
  bucket_high: 1.5,
  min_sstable_size: 50 * 2 ** 20,
}

/**
 * The SSTables to compact next, or none: the tier of the smallest files among those that are full enough.
 * `options` is the table's `compaction` map. Every strategy is run as this one.
 */
export function pickSizeTiered<T extends { readonly size: number }>(
  sstables: readonly T[],
  options: Readonly<Record<string, string>>,
): T[] {
  if (options.enabled?.toLowerCase() === 'false') return []
  const option = (name: keyof typeof DEFAULTS): number => (name in options ? Number(options[name]) : DEFAULTS[name])

  const tiers: { members: T[]; bytes: number }[] = []
  for (const sstable of sstables.toSorted((a, b) => a.size - b.size)) {
    const { size } = sstable
    const tier = tiers.find(({ members, bytes }) => {
      const average = bytes / members.length
      const bothSmall = size < option('min_sstable_size') && average < option('min_sstable_size')
      return bothSmall || (size > average * option('bucket_low') && size < average * option('bucket_high'))
    })
    if (tier) {
      tier.members.push(sstable)
      tier.bytes += size
    } else {
      tiers.push({ members: [sstable], bytes: size })
    }
  }
  const full = tiers.find(({ members }) => members.length >= Math.max(2, option('min_threshold')))
  return full?.members.slice(0, Math.max(2, option('max_threshold'))) ?? []
}
