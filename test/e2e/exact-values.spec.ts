import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import Papa from 'papaparse'
import type { Database } from '../../src-engine/query'
import { expect, test, type App } from './fixtures'
import { HARD_COLUMNS, USER_TYPE, type Spelled } from './hard-values'
import { ROOT } from './hosts/host'
import { ExportPage } from './pages/export-page'

const NAMES = HARD_COLUMNS.map(([name]) => name)
const FIRST = HARD_COLUMNS.map(([, , first]) => first)
const SECOND = HARD_COLUMNS.map(([, , , second]) => second)

const shown = (values: Spelled[]) => values.map((value) => value.shown)
const typed = (values: Spelled[]) => Object.fromEntries(values.map((value, place) => [NAMES[place], value.shown]))
const json = (values: Spelled[]) => `{${values.map((value, place) => `"${NAMES[place]}": ${value.json}`).join(', ')}}`
const insert = (table: string, values: Spelled[]) =>
  `INSERT INTO ${table} (${NAMES.join(', ')}) VALUES (${values.map(({ cql }) => cql).join(', ')});`
const create = (table: string) =>
  `CREATE TABLE ${table} (${HARD_COLUMNS.map(([name, type]) => `${name} ${type}`).join(', ')}, PRIMARY KEY (key_at, key_day));`

async function exported({ rows, host }: App, format: string, path: string): Promise<string> {
  const exporter = new ExportPage(host)
  await rows.button('Export…').click()
  await exporter.format(format).check()
  await exporter.saveAs(path)
  await exporter.button('Done').click()
  await expect(exporter.dialog).toHaveCount(0)
  return readFile(path, 'utf8')
}

/** The bytes that each table holds. */
async function storedIn(directory: string, tables: string[]): Promise<(string | null)[][][]> {
  const db: Database = await createRequire(__filename)(join(ROOT, 'out/main/library.js')).open(directory)
  const results = tables.map((table) => db.executeSpelled(`SELECT * FROM ks.${table}`, [], { spelling: 'hex' }))
  return (await Promise.all(results).finally(() => db.close())).map(({ rows }) => rows)
}

// The sign of an Etc zone is the opposite of its offset's.
for (const [timeZone, hours] of [
  ['Etc/GMT+8', -8],
  ['Etc/GMT-13', 13],
] as const) {
  test.describe(`${hours} hours from UTC`, () => {
    test.use({ timeZone })

    test('every type is shown, edited, copied and exported exactly', async ({ app, scratch }) => {
      const { cql, rows, page, host } = app
      expect(await page.evaluate(() => new Date().getTimezoneOffset())).toBe(-60 * hours)
      await cql.run(`${USER_TYPE} ${['edited', 'copied', 'written'].map(create).join('\n')}
${insert('edited', FIRST)} ${insert('written', FIRST)} ${insert('written', SECOND)}
CREATE TABLE counts (k int PRIMARY KEY, n counter); UPDATE counts SET n = n + 9007199254740993 WHERE k = 1;`)

      await rows.open('edited')
      expect(await rows.allRows()).toEqual([shown(FIRST)])
      await rows.editRow(0, typed(SECOND))
      await rows.apply()
      await rows.insert(typed(FIRST))
      await rows.apply()
      const all = await rows.allRows()
      const inOrder = all[0][0] === FIRST[0].shown ? [FIRST, SECOND] : [SECOND, FIRST]
      expect(all).toEqual(inOrder.map(shown))

      const records = (text: string) => Papa.parse(text, { delimiter: ',', skipEmptyLines: true }).data
      await rows.copyAs('CSV')
      await expect.poll(async () => records(await host.clipboard())).toEqual([NAMES, ...all])
      await rows.copyAs('JSON')
      await expect.poll(() => host.clipboard()).toBe(`[\n  ${inOrder.map(json).join(',\n  ')}\n]`)
      await rows.copyAs('INSERT')
      await expect.poll(() => host.clipboard()).toContain('INSERT INTO ks.edited')
      const copiedInserts = (await host.clipboard()).replaceAll('ks.edited', 'ks.copied')

      expect(records(await exported(app, 'CSV', join(scratch, 'rows.csv')))).toEqual([NAMES, ...all])
      const lines = await exported(app, 'JSON Lines', join(scratch, 'rows.jsonl'))
      expect(lines).toBe(inOrder.map((values) => `${json(values)}\n`).join(''))

      await rows.open('counts')
      await expect(rows.cell(0, 1)).toHaveText('9007199254740993')
      await rows.edit(0, 1, '9223372036854775807')
      await rows.apply()
      await rows.copyAs('JSON')
      await expect.poll(() => host.clipboard()).toContain('{"k": 1, "n": 9223372036854775807}')
      expect(await exported(app, 'CSV', join(scratch, 'counts.csv'))).toContain('1,9223372036854775807')

      await cql.tab('Query 1').click()
      await cql.run(copiedInserts)
      await app.quit()
      const [written, edited, copied, counts] = await storedIn(join(scratch, 'data'), [
        'written',
        'edited',
        'copied',
        'counts',
      ])
      expect(written).toHaveLength(2)
      expect(edited).toEqual(written)
      expect(copied).toEqual(written)
      expect(counts).toEqual([['00000001', '7fffffffffffffff']])
    })
  })
}
