import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['test/ext4/*.test.ts'], fileParallelism: false },
})
