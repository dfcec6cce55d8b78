import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['test/sstables/*.test.ts'], disableConsoleIntercept: true, testTimeout: 0, hookTimeout: 300_000 },
})
