import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'
import { resolve } from 'node:path'

/** The oldest runtime that the build runs on is Electron 25, which has Node 18 and Chromium 114. */
const NODE_TARGET = 'node18'
const BROWSER_TARGET = 'chrome114'

/** `scripts/licences.mjs` joins the three lists. */
const license = { fileName: 'licences.json' }

export default defineConfig({
  main: {
    build: {
      target: NODE_TARGET,
      license,
      rolldownOptions: {
        input: {
          desktop: resolve('src-main/desktop/main.ts'),
          cli: resolve('src-main/cli/main.ts'),
          library: resolve('src-engine/index.ts'),
          'job-worker': resolve('src-engine/threads/job-worker.ts'),
          'directory-worker': resolve('src-engine/threads/directory-worker.ts'),
          'recovery-worker': resolve('src-engine/threads/recovery-worker.ts'),
          'cluster-worker': resolve('src-main/cluster/cluster-worker.ts'),
          'copy-worker': resolve('src-main/cluster/copy/copy-worker.ts'),
        },
        // Chunks lie beside the entries, because code in any of them finds a worker through __dirname.
        output: { format: 'cjs', entryFileNames: '[name].js', chunkFileNames: 'chunk-[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      target: NODE_TARGET,
      license,
      rolldownOptions: {
        input: { preload: resolve('src-main/desktop/preload.ts') },
        output: { format: 'cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [vue()],
    build: {
      target: BROWSER_TARGET,
      license,
      minify: true,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: resolve('src-renderer/index.html') },
    },
  },
})
