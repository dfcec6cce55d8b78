import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { median, printHeader, printRow, round } from './figures.mjs'
import { makePeople, writeCsv } from './people.mjs'

const FEW_ROWS = 1000

/** Drives the built app with Playwright, with its files in `folder`, and prints what the page's clock measured. */
export async function benchWindow(folder, rowCount, seed, host) {
  const [large, small, figures] = ['large.csv', 'small.csv', 'window.jsonl'].map((name) => join(folder, name))
  console.error('Making the rows')
  await writeCsv(makePeople(rowCount, seed), large)
  await writeCsv(makePeople(FEW_ROWS, seed), small)
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli')
  const config = join(import.meta.dirname, 'window.config.ts')
  const { status } = spawnSync(process.execPath, [playwright, 'test', '--config', config, '--project', host], {
    stdio: ['ignore', process.stderr, process.stderr],
    env: { ...process.env, SIBYL_WINDOW_BENCH: JSON.stringify({ large, small, rowCount, figures }) },
  })
  if (status !== 0) throw new Error('The window could not be driven to the end')

  console.log(`The window in ${host}, on ${rowCount.toLocaleString('en')} rows. The peer is the same window, idle or on ${FEW_ROWS} rows.
A ratio is the peer's median over the median.
`)
  printHeader('Work', 'Samples', 'Median', 'Longest', 'Peer', 'Ratio')
  const shown = (milliseconds) => `${round(milliseconds)} ms`
  for (const line of readFileSync(figures, 'utf8').trim().split('\n')) {
    const { work, ours, peer } = JSON.parse(line)
    const own = ours.length > 0 ? [shown(median(ours)), shown(Math.max(...ours))] : ['', '']
    const beside = peer ? [shown(median(peer)), `${(median(peer) / median(ours)).toFixed(2)}x`] : ['', '']
    printRow(work, ours.length, ...own, ...beside)
  }
}
