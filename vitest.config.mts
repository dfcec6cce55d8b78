import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['src-*/**/*.test.ts', 'test/**/*.test.ts'],
    exclude: [
      'test/e2e/**',
      'test/cassandra/**',
      'test/cluster/**',
      'test/ext4/**',
      'test/package/**',
      'test/sstables/**',
    ],
    maxWorkers: '100%',
    // No test is judged by time. These only end one that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
})
