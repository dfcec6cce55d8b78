import { listPackage } from '@electron/asar'
import Sqlite from 'better-sqlite3'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { fromCondaForge, outsideFolder, ROOT, run } from './tools'

const output = await outsideFolder()
const unpacked = () => join(output, readdirSync(output).find((name) => name.endsWith('-unpacked')) ?? '')
const BINARY = `node_modules/better-sqlite3/prebuilds/linux-${process.arch}.node`

beforeAll(() => run({ cwd: ROOT }, 'npm', 'run', 'package', '--', '--linux', 'dir', `-c.directories.output=${output}`))

test('the archive holds built code and one native file, and no more', () => {
  const files = listPackage(join(unpacked(), 'resources/app.asar'), { isPack: false }).filter((path) =>
    /\.\w+$|LICENSE/.test(path),
  )
  const bulk =
    /^\/(out\/main\/chunk-[^/]+\.js|out\/renderer\/assets\/[^/]+\.(js|css|svg)|node_modules\/better-sqlite3\/lib\/.+\.js)$/
  expect(files.filter((path) => !bulk.test(path)).sort()).toEqual([
    '/node_modules/better-sqlite3/LICENSE',
    '/node_modules/better-sqlite3/package.json',
    `/${BINARY}`,
    '/out/licences.txt',
    '/out/main/cluster-worker.js',
    '/out/main/copy-worker.js',
    '/out/main/desktop.js',
    '/out/main/directory-worker.js',
    '/out/main/job-worker.js',
    '/out/main/recovery-worker.js',
    '/out/preload/preload.js',
    '/out/renderer/index.html',
    '/package.json',
    '/resources/icon.png',
  ])
})

test('the native file lies outside the archive, and works', () => {
  const nativeBinding = join(unpacked(), 'resources/app.asar.unpacked', BINARY)
  expect(new Sqlite(':memory:', { nativeBinding }).prepare('SELECT 6 * 7').pluck().get()).toBe(42)
})

test.for(['LICENSE.electron.txt', 'LICENSES.chromium.html', 'resources/app.asar.unpacked/out/licences.txt'])(
  'the app carries %s',
  (path) => expect(statSync(join(unpacked(), path)).size).toBeGreaterThan(1000),
)

test('actionlint accepts the workflows', async () => {
  const bin = join(await fromCondaForge('actionlint', 'actionlint', 'shellcheck'), 'bin')
  const workflows = readdirSync(join(ROOT, '.github/workflows')).map((name) => join('.github/workflows', name))
  expect(workflows).not.toEqual([])
  expect(await run({ cwd: ROOT }, join(bin, 'actionlint'), '-shellcheck', join(bin, 'shellcheck'), ...workflows)).toBe(
    '',
  )
})
