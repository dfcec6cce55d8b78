import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseStatement, splitScript } from '../../src-engine/cql'
import { changeSchema, EMPTY_SCHEMA } from '../../src-engine/schema'
import { cardOf } from './cards'
import { fitted, nearestToward, revealing, zoomed } from './geometry'
import { schemaGraph } from './graph'
import { layOut } from './layout'
import { diagramPicture } from './picture'

const CONTEXT = { keyspace: 'ks', sasiEnabled: true, viewsEnabled: true, defaultIndex: 'sai' }
const SCREEN = { width: 1000, height: 570 }

function graphOf(script) {
  const all = `CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}; ${script}`
  const apply = (schema, { text }) => changeSchema(schema, parseStatement(text).statement, CONTEXT).schema
  return schemaGraph(splitScript(all).reduce(apply, EMPTY_SCHEMA).keyspaces[0])
}

const TYPES = 'CREATE TYPE point (x int); CREATE TYPE place (at frozen<point>);'

function tableCql(n, { typed, indexed, viewed }) {
  return `CREATE TABLE table_${n} (k int, c int, a text, v ${typed ?? 'int'}, PRIMARY KEY (k, c));
    ${indexed ? `CREATE INDEX ON table_${n} (a);` : ''}
    ${viewed ? `CREATE MATERIALIZED VIEW view_${n} AS SELECT * FROM table_${n} WHERE a IS NOT NULL PRIMARY KEY (a, k, c);` : ''}`
}

test('a box that cannot list every column keeps those with an index or a type', () => {
  const plain = Array.from({ length: 30 }, (_, place) => `c${place} int`).join()
  const { nodes, links } = graphOf(
    `${TYPES} CREATE TABLE t (k int PRIMARY KEY, ${plain}, y place, z text); CREATE INDEX ON t (z)`,
  )
  const { rows, footer } = cardOf(
    nodes.find(({ name }) => name === 't'),
    'columns',
    links,
  )
  expect([rows[0].name, ...rows.slice(22).map(({ name }) => name), footer]).toEqual(['k', 'y', 'z', '9 more'])
})

test('links join types to their direct users, and tables to their views and indexes', () => {
  const { nodes, links } = graphOf(
    `${TYPES} ${tableCql(1, { typed: 'map<frozen<place>, frozen<place>>', indexed: true, viewed: true })}`,
  )
  const nameOf = (id) => nodes.find((node) => node.id === id).name
  expect(links.map(({ from, to, member }) => [nameOf(from), nameOf(to), member])).toEqual([
    ['place', 'table_1', 'v'],
    ['table_1', 'table_1_a_idx', 'a'],
    ['table_1', 'view_1', undefined],
    ['point', 'place', 'at'],
  ])
  expect(nodes.map(({ actions }) => actions[0].subject.screen)).toEqual([
    'rows',
    'index-wizard',
    'rows',
    'type-designer',
    'type-designer',
  ])
})

test('in any keyspace every box lies inside the diagram and apart from the others, and every link is drawn', async () => {
  const table = fc.record({
    typed: fc.constantFrom(undefined, 'frozen<place>', 'frozen<point>'),
    indexed: fc.boolean(),
    viewed: fc.boolean(),
  })
  await fc.assert(
    fc.property(fc.array(table, { maxLength: 12 }), fc.constantFrom('columns', 'keys', 'names'), (tables, detail) => {
      const graph = graphOf(TYPES + tables.map((one, n) => tableCql(n, one)).join(''))
      const { boxes, routes, width, height } = layOut(graph, detail)
      const overlap = (a, b) =>
        a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
      expect(boxes.map(({ node }) => node)).toEqual(graph.nodes)
      expect(routes.map(({ link }) => link)).toEqual(graph.links)
      expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([])
      expect(
        boxes.every((box) => box.x > 0 && box.y > 0 && box.x + box.width < width && box.y + box.height < height),
      ).toBe(true)
    }),
    { seed: 5, numRuns: 30 },
  )
})

test('one table shows its columns, and forty that share a type still fit at a legible size', () => {
  expect(layOut(graphOf(tableCql(1, {}))).detail).toBe('columns')
  const tables = Array.from({ length: 40 }, (_, n) =>
    tableCql(n, { typed: 'frozen<place>', indexed: n % 3 === 0, viewed: n % 10 === 0 }),
  )
  expect(fitted(layOut(graphOf(TYPES + tables.join(''))), SCREEN).scale).toBeGreaterThan(0.75)
})

test('names stay text in a picture', () => {
  const { svg } = diagramPicture(layOut(graphOf('CREATE TABLE t ("<script>&\u0001" int PRIMARY KEY)')), '<ks>')
  expect(svg).toContain('>&lt;script&gt;&amp;\\u0001</text>')
  expect(svg).toContain('<title>&lt;ks&gt;</title>')
})

test('zooming keeps its point still, revealing pans the least, and an arrow prefers the box in line', () => {
  const view = { x: 10, y: 20, scale: 1 }
  expect(zoomed(view, 2, { x: 110, y: 20 })).toEqual({ x: -90, y: 20, scale: 2 })
  const [start, inLine, aside] = [
    [100, 100],
    [1100, 100],
    [300, 400],
  ].map(([x, y]) => ({ x, y, width: 100, height: 30 }))
  expect(revealing(view, start, SCREEN)).toEqual(view)
  expect(revealing(view, inLine, SCREEN)).toEqual({ ...view, x: -224 })
  expect(nearestToward([start, aside, inLine], start, { x: 1, y: 0 })).toBe(inLine)
  expect(nearestToward([start, aside, inLine], start, { x: 0, y: -1 })).toBeUndefined()
})
