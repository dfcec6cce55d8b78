import { expect, test } from 'vitest'
import { parseStatement, splitScript } from '../../src-engine/cql'
import type { ColumnDefinition, TableDefinition } from '../../src-engine/schema'
import { countRows, createTable, describe, loadCsv, selectRows } from './drafts'
import { indexActions } from './index-drafts'

test.each(['plain', 'Mixed', 'select', 'a"; DROP TABLE t; --\nb'])('drafts keep the name %j whole', (name) => {
  const column: ColumnDefinition = { id: 1, name, type: { kind: 'text' }, kind: 'regular', descending: false }
  const table = { keyspace: name, name, columns: [column], droppedColumns: [] } as unknown as TableDefinition
  const parse = ({ text }: { text: string }) => splitScript(text).map((part) => parseStatement(part.text).statement)

  for (const draft of [selectRows(table), countRows(table), loadCsv(table), indexActions(table, column)[0].draft]) {
    expect(parse(draft)).toMatchObject([{ table: { keyspace: name, name } }])
  }
  expect(parse(loadCsv(table))).toMatchObject([{ columns: [name] }])
  expect(parse(describe('TYPE', name, name))).toMatchObject([{ target: { name: { keyspace: name, name } } }])
  expect(parse(createTable(name))).toMatchObject([{ table: { keyspace: name } }])
})
