import { defineConfig } from '@playwright/test'
import type { HostOption } from '../e2e/fixtures'

export default defineConfig<HostOption>({
  testMatch: 'window-bench.ts',
  outputDir: '../../test-results',
  reporter: 'line',
  timeout: 0,
  expect: { timeout: 60_000 },
  projects: (['electron', 'chromium'] as const).map((host) => ({ name: host, use: { host } })),
})
