/** In the order in which they run. Each is a module's export, and takes what `parseRun` gives, with a scratch `folder`. */
export const PARTS = {
  people: { file: 'people-bench.mjs', name: 'benchPeople' },
  overlap: { file: 'overlap-bench.mjs', name: 'benchOverlap' },
  cassandra: { file: 'cassandra-bench.mjs', name: 'benchCassandra', isOptional: true },
  serve: { file: 'serve-bench.mjs', name: 'benchServe', isOptional: true },
  sstables: { file: 'sstables-bench.mjs', name: 'benchSSTables', isOptional: true },
  wordnet: { file: 'wordnet-bench.mjs', name: 'benchWordnet' },
  inserts: { file: 'insert-bench.mjs', name: 'benchInserts' },
  sizes: { file: 'size-bench.mjs', name: 'benchSizes' },
  plans: { file: 'plan-bench.mjs', name: 'benchPlans' },
  vectors: { file: 'vector-bench.mjs', name: 'benchVectors' },
  window: {
    file: 'window-runner.mjs',
    name: 'benchWindow',
    args: ({ folder, rowCount, seed, host }) => [folder, rowCount, seed, host],
  },
  scale: { file: 'scale-bench.mjs', name: 'benchScale', isOptional: true },
}
