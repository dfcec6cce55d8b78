import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/cassandra/**/*.test.ts'],
    // The files share one node, and its clock.
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 0,
    hookTimeout: 300_000,
  },
})
