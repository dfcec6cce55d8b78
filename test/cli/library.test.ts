import { once } from 'node:events'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect, test } from 'vitest'
import { CREATE_KEYSPACE, SASI, scratchFolder } from '../support/scratch'
import { node, ROOT, sibyl, startNode } from './processes'

/** A project of its own that depends on the built package. */
function project() {
  const folder = scratchFolder()
  mkdirSync(join(folder, 'node_modules'))
  symlinkSync(ROOT, join(folder, 'node_modules', 'sibyl-workbench'), 'junction')
  const write = (name: string, content: string) => {
    writeFileSync(join(folder, name), content)
    return join(folder, name)
  }
  const directory = join(folder, 'data')
  const program = (body: string) =>
    write(
      'program.mjs',
      `import { open } from 'sibyl-workbench'
       const db = await open(${JSON.stringify(directory)})
       await db.execute(${JSON.stringify(CREATE_KEYSPACE)})
       await db.execute('USE ks')
       await db.execute('CREATE TABLE t (k int PRIMARY KEY, v text)')
       ${body}`,
    )
  return { directory, write, program }
}

test('an ES module loads, flushes, compacts and indexes on worker threads, and then exits by itself', () => {
  const { write, program } = project()
  const csv = write('rows.csv', Array.from({ length: 3000 }, (_, k) => `${k},value ${k}\n`).join(''))
  const main = program(`
    let workers = 0
    process.on('worker', () => workers++)
    await db.execute(${JSON.stringify(`COPY t (k, v) FROM '${csv}'`)})
    await db.execute('UPDATE t SET v = ? WHERE k = ?', ['changed', 2991])
    await db.execute('FLUSH')
    await db.execute("CREATE CUSTOM INDEX ON t (v) USING ${SASI} WITH OPTIONS = {'mode': 'CONTAINS'}")
    await db.execute('DELETE FROM t WHERE k = 2992')
    await db.execute('FLUSH')
    await db.execute('COMPACT')
    const { rows } = await db.execute('SELECT k FROM t WHERE v LIKE ?', ['%e 299%'])
    const pages = []
    for await (const page of db.cursor('SELECT k FROM t', [], { pageSize: 1000 })) pages.push(page.rows.length)
    await db.close()
    console.log(JSON.stringify({ keys: rows.map(({ k }) => k).sort(), pages, usedWorkers: workers > 0 }))`)
  const { status, stdout, stderr } = node([main])
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  expect(JSON.parse(stdout)).toEqual({
    keys: [299, 2990, 2993, 2994, 2995, 2996, 2997, 2998, 2999],
    pages: [1000, 1000, 999],
    usedWorkers: true,
  })
})

test('values have the documented JavaScript types', () => {
  const main = project().program(`
    const { deepStrictEqual } = await import('node:assert')
    const row = { k: 1, big: 2n ** 62n, at: new Date(1e12), id: '123e4567-e89b-42d3-a456-426614174000', tags: new Set(['a']) }
    await db.execute('CREATE TABLE u (k int PRIMARY KEY, big bigint, at timestamp, id uuid, tags set<text>)')
    await db.execute('INSERT INTO u (k, big, at, id, tags) VALUES (:k, :big, :at, :id, :tags)', row)
    deepStrictEqual((await db.execute('SELECT * FROM u')).rows, [row])
    deepStrictEqual((await db.execute('SELECT count(*) FROM u')).rows, [{ count: 1n }])
    console.log(await db.execute('SELEKT').catch((error) => error.code))
    await db.close()`)
  expect(node([main])).toEqual({ status: 0, stdout: 'syntax\n', stderr: '' })
})

test('the package carries its types', () => {
  const main = project().write(
    'program.mts',
    `import { open } from 'sibyl-workbench'
     const { warnings } = await (await open('data')).execute('FLUSH')
     export const right: string[] = warnings
     // @ts-expect-error A warning is a string.
     export const wrong: number[] = warnings`,
  )
  const options = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023']
  expect(node([join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, main])).toMatchObject({
    status: 0,
    stdout: '',
  })
})

test('a second process is refused until the first closes the directory', async () => {
  const { directory, program } = project()
  const holder = startNode([program(`console.log('open'); process.stdin.resume().on('end', () => db.close())`)])
  await once(holder.stdout, 'data')
  const refused = sibyl('cql', directory, '-e', 'DROP TABLE ks.t')
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining(directory) })
  holder.stdin.end()
  await once(holder, 'exit')
  expect(sibyl('cql', directory, '-e', 'DROP TABLE ks.t').status).toBe(0)
})

test.each([30, 400])(
  'SIGKILL after %i acknowledged writes, amid flushes and compactions, loses none',
  async (count) => {
    const { directory, program } = project()
    const writer = startNode([
      program(`
      await db.execute("CREATE CUSTOM INDEX ON t (v) USING ${SASI}")
      for (let k = 0; ; k++) {
        await db.execute('INSERT INTO t (k, v) VALUES (?, ?)', [k, 'value ' + k])
        console.log(String(k))
        if (k % 25 === 24) void db.execute(k % 100 === 99 ? 'COMPACT' : 'FLUSH')
      }`),
    ])
    const exit = once(writer, 'exit')
    const acknowledged = []
    for await (const k of createInterface(writer.stdout)) {
      if (acknowledged.push(`${k},value ${k}`) === count) writer.kill('SIGKILL')
    }
    expect(await exit).toEqual([null, 'SIGKILL'])
    for (const where of ['', "WHERE v LIKE 'value%'"]) {
      const stored = sibyl('cql', directory, '--format', 'csv', '-e', `SELECT k, v FROM ks.t ${where}`).stdout.split(
        '\n',
      )
      expect(acknowledged.filter((row) => !stored.includes(row))).toEqual([])
    }
  },
)

test('a build that is cancelled in a long step leaves no file, and the next one works', () => {
  const { write, program, directory } = project()
  const rows = Array.from({ length: 40_000 }, (_, k) => `${k},${`${(k * 7919).toString(36)} `.repeat(20)}\n`)
  const create = `CREATE CUSTOM INDEX ON t (v) USING ${SASI} WITH OPTIONS = {'mode': 'CONTAINS'}`
  const main = program(`
    const { readdirSync } = await import('node:fs')
    const files = () => readdirSync(${JSON.stringify(directory)}, { recursive: true }).sort().join()
    await db.execute(${JSON.stringify(`COPY t (k, v) FROM '${write('rows.csv', rows.join(''))}'`)})
    const [before, ends] = [files(), []]
    for (const share of [0, 0.9]) {
      const stop = new AbortController()
      const onProgress = ({ fraction }) => fraction >= share && stop.abort()
      const end = await db.execute(${JSON.stringify(create)}, [], { signal: stop.signal, onProgress }).catch((error) => error)
      ends.push([end.code, files() === before])
    }
    await db.execute(${JSON.stringify(create)})
    const { rows } = await db.execute("SELECT k FROM t WHERE v LIKE '%${(39_999 * 7919).toString(36)}%'")
    await db.close()
    console.log(JSON.stringify({ ends, rows }))`)
  const { stdout, stderr } = node([main])
  expect(stderr).toBe('')
  expect(JSON.parse(stdout)).toEqual({ ends: Array(2).fill(['cancelled', true]), rows: [{ k: 39_999 }] })
})
