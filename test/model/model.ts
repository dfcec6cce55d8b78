import {
  columnNamed,
  columnsOf,
  isCollection,
  type Change,
  type Column,
  type Index,
  type Predicate,
  type Query,
  type Row,
  type Scalar,
  type Table,
  type Value,
  type Write,
} from './history'
import { bytesOf, compare, compareTuples, token } from './order'
import { effective, matches, servingIndex } from './predicates'

/** The column of the cell that INSERT leaves to say that a row exists. */
const MARKER = ''
const SPARSE_PARTITIONS = 5

interface Cell {
  /** The primary key's values, or only the partition key's for a static cell. */
  readonly key: Row
  readonly column: string
  /** Which element of a collection. */
  readonly path?: Scalar
  /** Null is a tombstone. */
  readonly value: Scalar | null
  readonly timestamp: number
  readonly expires: number
}

/** Hides the cells that it covers and that are not newer. */
interface Deletion {
  readonly where: Predicate[]
  readonly column?: string
  readonly timestamp: number
}

/** Cassandra's rule: the newer; then a tombstone; then one that expires, and the later; then the greater bytes. */
function winner(a: Cell, b: Cell) {
  const rank = (cell: Cell) => [
    cell.timestamp,
    Number(cell.value === null),
    cell.expires === Infinity ? 0 : cell.expires,
  ]
  const order = compareTuples(rank(a), rank(b)) || Buffer.compare(bytesOf(a.value ?? ''), bytesOf(b.value ?? ''))
  return order >= 0 ? a : b
}

function groups<Item>(items: Item[], identity: (item: Item) => unknown) {
  return [...Map.groupBy(items, (item) => JSON.stringify(identity(item))).values()]
}

function valueOf(column: Column, cells: Cell[]): Value {
  if (cells.length === 0) return null
  if (column.type === 'map<text, int>') return cells.map(({ path, value }) => [path, value] as Scalar[])
  return isCollection(column) ? cells.map(({ value }) => value as Scalar) : cells[0].value
}

/** One Cassandra table, as a list of all that was ever written. Each read works out from the list what is live. */
export class Model {
  /** In seconds. */
  now = 0
  /** Oldest first. */
  indexes: Index[] = []
  private cells: Cell[] = []
  private deletions: Deletion[] = []
  /** Generated timestamps lie between the histories' small and large explicit ones. */
  private generated = 1_000_000
  private listEnd = 0

  constructor(readonly table: Table) {}

  /** The writes share one generated timestamp, and those that read a list see it as it was before all of them. */
  apply(writes: Write[]) {
    const before = this.liveCells()
    this.generated += 1
    for (const write of writes) {
      const timestamp = write.timestamp ?? this.generated
      if (write.kind === 'delete' && write.changes.length === 0) {
        this.deletions.push({ where: write.where, timestamp })
        continue
      }
      const expires = this.now + ((write.ttl ?? this.table.defaultTtl) || Infinity)
      for (const key of this.keysOf(write)) {
        if (write.kind === 'insert' && columnsOf(this.table, 'clustering').every(({ name }) => name in key)) {
          this.cells.push({ key, column: MARKER, value: 0, timestamp, expires })
        }
        for (const change of write.changes) this.change(key, change, timestamp, expires, before)
      }
    }
  }

  truncate() {
    this.cells = []
    this.deletions = []
  }

  dropColumn(name: string) {
    this.cells = this.cells.filter(({ column }) => column !== name)
  }

  /** Whether each list position that the write names holds an element. */
  hasPositions(write: Write) {
    return write.changes.every(
      ({ column, element }) =>
        typeof element !== 'number' ||
        this.keysOf(write).every((key) => element < this.cellsOf(this.liveCells(), key, column).length),
    )
  }

  /** Rows of all columns, with `ttl(name)` beside each. */
  select({ where, reversed, limit, select }: Query) {
    const tested = effective(this.table, this.indexes, where)
    const rows = this.rows().filter((row) =>
      tested.every((predicate) => matches(row, predicate, servingIndex(this.table, this.indexes, predicate))),
    )
    if (select[0] === 'count(*)') return [{ count: rows.length }]
    if (where.some(({ column, op }) => op === 'IN' && columnNamed(this.table, column).role === 'partition')) {
      rows.sort((a, b) => compareTuples(this.partitionOf(a), this.partitionOf(b)))
    }
    return (reversed ? rows.reverse() : rows).slice(0, limit)
  }

  /** Whether the predicates cover a value of the column that is live in too many partitions for a SPARSE index. */
  coversDenseValue(column: string, where: Predicate[]) {
    const covered = this.rows().filter((row) => row[column] !== null && where.every((p) => matches(row, p)))
    return groups(covered, (row) => row[column]).some(
      (rows) => groups(rows, (row) => this.partitionOf(row)).length > SPARSE_PARTITIONS,
    )
  }

  private keysOf({ where }: Write) {
    return where.reduce<Row[]>(
      (keys, { column, value }) =>
        keys.flatMap((key) => [...new Set([value].flat())].map((one) => ({ ...key, [column]: one }))),
      [{}],
    )
  }

  private partitionOf(row: Row) {
    return columnsOf(this.table, 'partition').map(({ name }) => row[name] as Scalar)
  }

  private ownerOf(key: Row, column: string): Row {
    if (columnNamed(this.table, column).role !== 'static') return key
    return Object.fromEntries(columnsOf(this.table, 'partition').map(({ name }) => [name, key[name]]))
  }

  private cellsOf(cells: Cell[], row: Row, column: string) {
    return cells
      .filter(
        (cell) => cell.column === column && Object.entries(cell.key).every(([name, value]) => row[name] === value),
      )
      .sort((a, b) => compare(a.path ?? 0, b.path ?? 0))
  }

  private change(row: Row, { column, op, element, value }: Change, timestamp: number, expires: number, before: Cell[]) {
    const definition = columnNamed(this.table, column)
    const key = this.ownerOf(row, column)
    const put = (path: Scalar | undefined, held: Value) =>
      this.cells.push({
        key,
        column,
        path,
        value: held as Scalar | null,
        timestamp,
        expires: held === null ? Infinity : expires,
      })
    if (!isCollection(definition)) return put(undefined, value)

    const existing = this.cellsOf(before, key, column)
    if (element !== undefined) return put(typeof element === 'number' ? existing[element].path : element, value)
    if (op === 'set' || op === 'erase') {
      const where = Object.entries(key).map(([name, one]) => ({ column: name, op: '=', value: one }) as Predicate)
      // Overwriting a collection deletes it a microsecond earlier, so that the new elements survive.
      this.deletions.push({ where, column, timestamp: op === 'set' ? timestamp - 1 : timestamp })
    }
    const items = (value ?? []) as Scalar[]
    if (definition.type !== 'list<int>') {
      for (const item of items) {
        const [path, held] = Array.isArray(item) ? item : [item, item]
        put(path, op === 'remove' ? null : held)
      }
    } else if (op === 'remove') {
      for (const cell of existing) if (items.includes(cell.value as Scalar)) put(cell.path, null)
    } else if (op === 'prepend') {
      for (const item of items.toReversed()) put(-++this.listEnd, item)
    } else {
      for (const item of items) put(++this.listEnd, item)
    }
  }

  private liveCells() {
    const isDeleted = (cell: Cell) =>
      this.deletions.some(
        ({ where, column = cell.column, timestamp }) =>
          timestamp >= cell.timestamp && column === cell.column && where.every((p) => matches(cell.key, p)),
      )
    return groups(this.cells, ({ key, column, path }) => [key, column, path])
      .map((versions) => versions.reduce(winner))
      .filter((cell) => cell.value !== null && cell.expires > this.now && !isDeleted(cell))
  }

  private rows() {
    const clustering = columnsOf(this.table, 'clustering')
    const byClustering = (a: Row, b: Row) =>
      clustering
        .map(({ name, descending }) => compare(a[name] as Scalar, b[name] as Scalar) * (descending ? -1 : 1))
        .find((order) => order !== 0) ?? 0
    return groups(this.liveCells(), ({ key }) => this.partitionOf(key))
      .sort(([a], [b]) => Number(token(this.partitionOf(a.key)) - token(this.partitionOf(b.key))))
      .flatMap((cells) => {
        const keys = groups(cells, ({ key }) => key).map(([{ key }]) => key)
        const clustered = keys.filter((key) => clustering.every(({ name }) => name in key)).sort(byClustering)
        // A partition with nothing but static cells shows as one row, with null clustering columns.
        return (clustered.length > 0 ? clustered : keys).map((key) => this.row(key, cells))
      })
  }

  private row(key: Row, partition: Cell[]) {
    const row: Row = {}
    for (const column of this.table.columns) {
      const cells = this.cellsOf(partition, key, column.name)
      row[column.name] = key[column.name] ?? valueOf(column, cells)
      row[`ttl(${column.name})`] = Number.isFinite(cells[0]?.expires) ? cells[0].expires - this.now : null
    }
    return row
  }
}
