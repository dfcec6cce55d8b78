import { defineConfig } from '@playwright/test'
import type { HostOption } from './test/e2e/fixtures'

const CLUSTER = 'cluster.spec.ts'
/** It mounts a file system, so it runs only under `npm run test:ext4`. */
const APART = [CLUSTER, ...(process.env.SIBYL_EXT4 ? [] : ['full-disk.spec.ts'])]

/** The tests drive the build in `out`. Both hosts run the same files, but for each host's own. */
export default defineConfig<HostOption>({
  testDir: 'test/e2e',
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  // No test is judged by time. These only end one that hangs.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  projects: [
    // Its windows would share one display's focus and clipboard.
    { name: 'electron', workers: 1, use: { host: 'electron' }, testIgnore: ['browser-host.spec.ts', ...APART] },
    { name: 'chromium', use: { host: 'chromium' }, testIgnore: ['desktop-*.spec.ts', 'installed.spec.ts', ...APART] },
    // It needs a Cassandra node, so it exists only where `npm run test:cluster` has named one.
    ...(process.env.SIBYL_CLUSTER_PORT
      ? [{ name: 'cluster', use: { host: 'chromium' as const }, testMatch: CLUSTER }]
      : []),
  ],
})
