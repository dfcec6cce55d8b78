import Sqlite from 'better-sqlite3'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { quoteString } from '../../src-engine/cql'
import { listed, type Limit } from './statements'

const MIB = 2 ** 20

export interface FileLimit extends Pick<Limit, 'most' | 'huge' | 'refusal'> {
  /** Writes a file of this size into an empty folder, and gives the arguments of the command that reads it. */
  readonly make: (size: number, folder: string, directory: string) => string[]
}

function written(folder: string, name: string, content: string) {
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}

const copied = (columns: string, content: (size: number) => string) => (size, folder, directory) => {
  const path = quoteString(written(folder, 'rows.csv', content(size)))
  return ['cql', directory, '-e', `COPY ks.t (${columns}) FROM ${path}`]
}

const imported = (name: string, content: (size: number) => string, table?: string) => (size, folder, directory) => [
  ...['import', directory, `ks.${table ?? `made${size}`}`, written(folder, name, content(size))],
]

export const FILE_LIMITS: Record<string, FileLimit> = {
  'a record for COPY': {
    make: copied('k, f', (size) => `2,[1]${' '.repeat(size - 5)}\r\n`),
    most: 40_000_000,
    huge: 200 * MIB,
    refusal: '40,000,000 characters',
  },
  'a row for COPY': {
    make: copied('k, v', (size) => `2,${'a'.repeat(size * MIB - 100)}\n`),
    most: 16,
    huge: 38,
    refusal: 'at most 16777216 bytes',
  },
  'a record of quotes for COPY': {
    make: copied('k, v', (size) => `2,"${'""'.repeat(size)}"\r\n`),
    most: 3_999_998,
    huge: 19_000_000,
    refusal: 'over 8,000,000 delimiters',
  },
  'a record of escapes for COPY': {
    make: copied('k, v', (size) => `2,${'\\,'.repeat(size)}\r\n`),
    most: 7_999_999,
    huge: 19_000_000,
    refusal: 'over 8,000,000 delimiters',
  },
  'a record of quotes and text for COPY': {
    make: copied('k, v', (size) => `2,"${'""€éééééé'.repeat(size * 990_000)}"\r\n`),
    most: 1,
    huge: 4,
    refusal: 'at most 16777216 bytes',
  },
  'elements of a field for COPY': {
    make: copied('k, f', (size) => `2,"[${'1,'.repeat(size - 1)}1]"\n`),
    most: 1_000_000,
    huge: 7_900_000,
    refusal: '1,000,000 elements',
  },
  'a row of a file': {
    make: imported('rows.csv', (size) => `k,v\n2,${'a'.repeat(size * MIB - 100)}\n`, 't'),
    most: 16,
    refusal: 'at most 16777216 bytes',
  },
  'a record for an import': {
    make: imported('rows.csv', (size) => `k,f\n2,"[1]${'\n'.repeat(size * 1e6 - 10)}"\n`, 't'),
    most: 40,
    huge: 200,
    refusal: '40,000,000 characters',
  },
  'fields of a record': {
    make: imported('rows.csv', (size) => `${listed(size, (at) => `c${at}`)}\n${'1,'.repeat(size - 1)}1\n`),
    most: 2000,
    huge: 3_000_000,
    refusal: 'the most is 2000',
  },
  'elements of a field': {
    make: imported('rows.csv', (size) => `k,f\n2,"[${'1,'.repeat(size - 1)}1]"\n`, 't'),
    most: 1_000_000,
    huge: 15_000_000,
    refusal: '1,000,000 elements',
  },
  'nested JSON in a file': {
    make: imported('rows.jsonl', (size) => `{"k": 1, "v": ${'['.repeat(size - 1)}${']'.repeat(size - 1)}}\n`),
    most: 1000,
    huge: 15_000_000,
    refusal: 'nested more than 1000 deep',
  },
  'values of a JSON record': {
    make: imported('rows.json', (size) => `[{"k": 2, "f": [${'1,'.repeat(size - 5)}1]}]`, 't'),
    most: 1_000_000,
    huge: 15_000_000,
    refusal: '1,000,000 names and values',
  },
  'a value that SQLite computes': {
    make(size, folder, directory) {
      const path = join(folder, 'rows.sqlite')
      const columns = listed(8, (at) => `c${at} AS (zeroblob(${at === 0 ? size : 0}))`)
      new Sqlite(path)
        .exec(
          `CREATE TABLE t (k INTEGER PRIMARY KEY); INSERT INTO t VALUES (1);
        ${columns
          .split(',')
          .map((column) => `ALTER TABLE t ADD ${column}`)
          .join(';')}`,
        )
        .close()
      return ['import', directory, `ks.made${size}`, path]
    },
    ...{ most: 8 * MIB, huge: 500 * MIB, refusal: 'at most 8,388,608 bytes' },
  },
  'sibyl.yaml': {
    make(size, folder) {
      mkdirSync(join(folder, 'data'))
      written(folder, 'data/sibyl.yaml', listed(26_000, (at) => `a${at}: 1`, '\n').padEnd(size))
      return ['cql', join(folder, 'data'), '-e', 'DESCRIBE KEYSPACES']
    },
    ...{ most: MIB / 4, huge: 100 * MIB, refusal: 'at most 256 KiB' },
  },
}
