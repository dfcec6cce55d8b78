interface Difference {
  /** The statements of the case for which Cassandra does not give what the case expects. */
  readonly lines: number[]
  readonly reason: string
}

/** By the name of the case file. Sibyl marks each with a portability note or an error, and docs/compatibility.md lists it. */
export const CASE_DIFFERENCES: Record<string, Difference[]> = {
  'found-faults': [
    {
      lines: [9, 12, 15, 18, 21, 27, 35, 38, 41, 49, 53, 59, 69, 75, 86, 89, 95, 105, 115],
      reason: 'Faults that Sibyl does not copy',
    },
  ],
  'reference-other-columns': [
    { lines: [12, 14, 20, 22], reason: 'Sibyl accepts a view that omits IS NOT NULL for a key column of its table' },
  ],
  'reference-sasi-contains': [
    { lines: [39], reason: 'Sibyl honours case_sensitive on a SASI index without analyzer_class' },
  ],
  'reference-sasi-ranges': [
    { lines: [24, 48], reason: 'Contradictory bounds on a SASI column give no rows, where Cassandra fails to read' },
    { lines: [26, 50], reason: 'Sibyl serves IN from a SASI index' },
  ],
  'reference-sasi-sparse-limit': [
    { lines: [17, 24, 31], reason: 'Sibyl fails on a value in more than five partitions of a SPARSE index' },
    { lines: [26], reason: "Cassandra's SPARSE index then silently loses the rows of other values too" },
  ],
}
