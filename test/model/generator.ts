import { Random } from '../support/random.mjs'
import {
  columnNamed,
  columnsOf,
  isCollection,
  isLike,
  OPTIONAL,
  type Change,
  type Column,
  type History,
  type Index,
  type Predicate,
  type Query,
  type Scalar,
  type Step,
  type Table,
  type Value,
  type Write,
} from './history'
import { compare } from './order'
import { operatorsServed } from './predicates'
import { ELEMENTS, INDEXES, MAP_KEYS, VALUES } from './tables'

/** Older and newer than every generated timestamp, and few enough to tie. */
const TIMESTAMPS = [1, 2, 2, 3, 3, 4e15, 4e15 + 1]

class Generator {
  readonly table: Table
  private readonly values: Record<string, Scalar[]>
  private readonly possibleIndexes: Index[]
  private indexes: Index[] = []
  /** How often a write has a timestamp or a TTL. It varies, since some fast paths need files that have neither. */
  private readonly explicitShare: number
  private readonly ttlShare: number

  constructor(
    private readonly random: Random,
    columns: Column[],
  ) {
    const gcGraceSeconds = random.pick([0, 864_000])
    this.table = { columns, gcGraceSeconds, defaultTtl: random.chance(0.1) ? 12 : 0 }
    // A purged tombstone no longer hides a write that is dated before it, so purging needs generated timestamps.
    this.explicitShare = gcGraceSeconds === 0 ? 0 : random.pick([0.15, 0.7])
    this.ttlShare = random.pick([0, 0.1, 0.4])
    const partitions = columnsOf(this.table, 'clustering').length === 0 ? [6, 24] : [2, 4, 9]
    this.values = { ...VALUES, k: VALUES.k.slice(0, random.pick(partitions)) }
    this.possibleIndexes = INDEXES.filter(({ column }) => columnNamed(this.table, column))
  }

  steps(count: number): Step[] {
    const early = this.repeat(0, 8, () => this.createIndex())
    const load = [...this.repeat(0, 1, () => this.copy(60)), ...this.repeat(10, 25, () => this.insert())]
    const late = this.repeat(2, 5, () => this.createIndex())
    const rest = this.repeat(count, count, () => this.step()).flat()
    return [...early, ...load, ...late, ...rest, { kind: 'query', select: [], where: [] }]
  }

  private step(): Step | Step[] {
    const { random } = this
    const simple = (kind: string) => () => ({ kind })
    return random.weighted(
      [36, () => this.write()],
      [4, () => ({ kind: 'batch', writes: this.repeat(2, 4, () => this.write()) })],
      [5, () => this.tie()],
      [columnsOf(this.table, 'static').length > 0 ? 1 : 0, () => this.onlyStaticCells()],
      [0.7, () => this.crowdedValue()],
      [2, () => this.copy(12)],
      [14, () => this.query(this.keyQuery())],
      [8, () => this.query({ where: this.filters([], 0, 2) })],
      [28, () => this.query(this.indexQuery())],
      [6, simple('flush')],
      [2, simple('compact')],
      [1.5, simple('reopen')],
      [3, () => ({ kind: 'sleep', seconds: random.integer(1, 3) })],
      [2, () => this.createIndex()],
      [0.7, () => this.dropIndex()],
      [0.4, () => ({ kind: 'rebuild-index', index: random.pick(this.possibleIndexes) })],
      [0.7, simple('drop-column')],
      [2, simple('add-column')],
      [0.1, simple('truncate')],
    )
  }

  private repeat<Item>(least: number, most: number, make: () => Item) {
    return Array.from({ length: this.random.integer(least, most) }, make)
  }

  private createIndex(): Step {
    const index = this.random.pick(this.possibleIndexes)
    this.indexes.push(index)
    return { kind: 'create-index', index }
  }

  private dropIndex(): Step {
    const index = this.random.pick(this.possibleIndexes)
    this.indexes = this.indexes.filter((other) => other !== index)
    return { kind: 'drop-index', index }
  }

  private scalar(column: string): Scalar {
    return this.random.pick(this.values[column])
  }

  private value({ name, type }: Column): Value {
    const { random } = this
    if (type === 'list<int>') return this.repeat(0, 3, () => random.pick(ELEMENTS))
    if (type === 'set<int>') return random.sample(ELEMENTS, random.integer(0, 3))
    if (type !== 'map<text, int>') return this.scalar(name)
    return random.sample(MAP_KEYS, random.integer(0, 3)).map((key: string) => [key, random.pick(ELEMENTS)])
  }

  private equal({ name }: Column): Predicate {
    return { column: name, op: '=', value: this.scalar(name) }
  }

  private among(column: string): Predicate {
    return { column, op: 'IN', value: this.repeat(2, 3, () => this.scalar(column)) }
  }

  private equalOrAmong(column: Column) {
    return this.random.chance(0.1) ? this.among(column.name) : this.equal(column)
  }

  /** The bounds are sometimes the wrong way round. */
  private range(column: string): Predicate[] {
    const { random } = this
    const ends = [this.scalar(column), this.scalar(column)]
    if (random.chance(0.85)) ends.sort(compare)
    const bounds = [random.pick(['>', '>=']), random.pick(['<', '<='])].map((op, at) => ({
      column,
      op,
      value: ends[at],
    }))
    return random.sample(bounds, random.integer(1, 2))
  }

  /** A prefix of the clustering columns, with or without a range on the next. */
  private slice(): Predicate[] {
    const { random } = this
    const clustering = columnsOf(this.table, 'clustering')
    const fixed = random.integer(0, clustering.length)
    const prefix = clustering.slice(0, fixed).map((column) => this.equalOrAmong(column))
    return fixed < clustering.length && random.chance(0.75)
      ? [...prefix, ...this.range(clustering[fixed].name)]
      : prefix
  }

  private write(): Write {
    return this.random.weighted(
      [9, () => this.insert()],
      [7, () => this.modify('update', (column) => this.assignment(column))],
      [2, () => this.modify('delete', (column) => this.erasure(column))],
      [2, () => this.deleteRows()],
    )
  }

  private using(write: Write): Write {
    const { random } = this
    // Cassandra drops a column by timestamp, so explicit ones would let its cells outlive it.
    const explicit = random.chance(this.explicitShare) && !write.changes.some(({ column }) => column === OPTIONAL)
    const expiring = write.kind !== 'delete' && random.chance(this.ttlShare)
    return {
      ...write,
      timestamp: explicit ? random.pick(TIMESTAMPS) : undefined,
      ttl: expiring ? random.pick([0, 1, 2, 4, 8]) : undefined,
    }
  }

  /** A statement that changes only static columns names no clustering columns. */
  private keyFor(changed: Column[]) {
    const onlyStatic = changed.length > 0 && changed.every(({ role }) => role === 'static')
    return onlyStatic ? columnsOf(this.table, 'partition') : columnsOf(this.table, 'partition', 'clustering')
  }

  private overwrite(column: Column): Change {
    return { column: column.name, op: 'set', value: this.random.chance(0.1) ? null : this.value(column) }
  }

  private insert(): Write {
    const { random } = this
    const share = random.pick([0.1, 0.6, 0.95, 0.95])
    const changed = columnsOf(this.table, 'static', 'regular').filter(({ name }) =>
      random.chance(name === OPTIONAL ? 0.2 : share),
    )
    const where = this.keyFor(changed).map((column) => this.equal(column))
    return this.using({ kind: 'insert', where, changes: changed.map((column) => this.overwrite(column)) })
  }

  private modify(kind: Write['kind'], change: (column: Column) => Change) {
    const changed: Column[] = this.random.sample(columnsOf(this.table, 'static', 'regular'), this.random.integer(1, 3))
    const where = this.keyFor(changed).map((column) => this.equalOrAmong(column))
    return this.using({ kind, where, changes: changed.map(change) })
  }

  private element({ type }: Column) {
    if (type === 'list<int>') return this.random.integer(0, 1)
    return type === 'map<text, int>' ? this.random.pick(MAP_KEYS) : undefined
  }

  private assignment(column: Column): Change {
    const { random } = this
    if (!isCollection(column) || random.chance(0.2)) return this.overwrite(column)
    const element = random.chance(0.3) ? this.element(column) : undefined
    if (element !== undefined)
      return { column: column.name, op: 'set', element, value: random.pick([null, ...ELEMENTS]) }
    const op = random.pick(['add', 'remove', column.type === 'list<int>' ? 'prepend' : 'add'])
    const keys = op === 'remove' && column.type === 'map<text, int>'
    return { column: column.name, op, value: keys ? random.sample(MAP_KEYS, 2) : this.value(column) }
  }

  private erasure(column: Column): Change {
    return {
      column: column.name,
      op: 'erase',
      element: this.random.chance(0.6) ? this.element(column) : undefined,
      value: null,
    }
  }

  private deleteRows() {
    const partition = columnsOf(this.table, 'partition').map((column) => this.equalOrAmong(column))
    return this.using({ kind: 'delete', where: [...partition, ...this.slice()], changes: [] })
  }

  /** Writes of one timestamp to one cell or collection, which chance alone would seldom bring together. */
  private tie(): Step[] {
    const { random } = this
    const column = random.pick(columnsOf(this.table, 'static', 'regular').filter(({ name }) => name !== OPTIONAL))
    const where = this.keyFor([column]).map((key) => this.equal(key))
    const timestamp = this.explicitShare > 0 ? TIMESTAMPS.at(-1) : undefined
    const writes = this.repeat(2, 3, (): Write => {
      if (random.chance(0.3)) return { kind: 'delete', where, changes: [this.erasure(column)], timestamp }
      const ttl = this.ttlShare > 0 ? random.pick([undefined, 2, 8]) : undefined
      return { kind: 'update', where, changes: [this.assignment(column)], timestamp, ttl }
    })
    const read: Step = { kind: 'query', select: [], where }
    if (timestamp === undefined) return [{ kind: 'batch', writes }, read]
    return [...writes.flatMap((write): Step[] => (random.chance(0.3) ? [write, { kind: 'flush' }] : [write])), read]
  }

  /** Takes every row from a partition and leaves its static cells. */
  private onlyStaticCells(): Step[] {
    const where = columnsOf(this.table, 'partition').map((column) => this.equal(column))
    const changes = columnsOf(this.table, 'static').map((column) => this.overwrite(column))
    const everyRow: Predicate = { column: 'c', op: '>=', value: VALUES.c[0] }
    return [
      { kind: 'update', where, changes },
      { kind: 'delete', where: [...where, everyRow], changes: [] },
      this.query({ where: this.random.chance(0.5) ? where : this.range('rank') }),
    ]
  }

  /** Puts one value in about as many partitions as a SPARSE index allows. */
  private crowdedValue(): Step[] {
    const [, ...restOfKey] = columnsOf(this.table, 'partition', 'clustering')
    const partitions: Predicate = { column: 'k', op: 'IN', value: VALUES.k.slice(0, this.random.integer(5, 6)) }
    const where = [partitions, ...restOfKey.map((column) => this.equal(column))]
    const value = this.scalar('seen')
    return [
      { kind: 'update', where, changes: [{ column: 'seen', op: 'set', value }] },
      this.query({ where: [{ column: 'seen', op: this.random.pick(['=', '>=', '<']), value }] }),
    ]
  }

  private copy(most: number): Step {
    const key = columnsOf(this.table, 'partition', 'clustering')
    const others = columnsOf(this.table, 'static', 'regular').filter(
      (column) => !isCollection(column) && this.random.chance(0.8),
    )
    // An empty field is null, so a file holds no empty text.
    const field = (name: string) => this.random.pick(this.values[name].filter((value) => value !== ''))
    const rows = this.repeat(1, most, () => [
      ...key.map(({ name }) => field(name)),
      ...others.map(({ name }) => (this.random.chance(0.1) ? null : field(name))),
    ])
    return { kind: 'copy', columns: [...key, ...others].map(({ name }) => name), rows }
  }

  private keyQuery() {
    const partition = columnsOf(this.table, 'partition').map((column) => this.equalOrAmong(column))
    const reversible = columnsOf(this.table, 'clustering').length > 0 && partition.every(({ op }) => op === '=')
    const slice = this.random.chance(0.3) ? [] : this.slice()
    return { where: [...partition, ...slice], reversed: reversible && this.random.chance(0.3) }
  }

  private indexQuery() {
    const { random } = this
    const byColumn = new Map(
      random.sample(this.indexes, random.pick([1, 1, 1, 2, 2, 3])).map((index) => [index.column, index]),
    )
    const where = [...byColumn.values()].flatMap((index) => this.served(index as Index))
    if (random.chance(0.15)) where.push(...columnsOf(this.table, 'partition').map((column) => this.equal(column)))
    return { where: random.chance(0.25) ? this.filters(where, 1, 1) : where }
  }

  private served(index: Index): Predicate[] {
    const { random } = this
    const { column } = index
    const op = random.pick(operatorsServed(this.table, index))
    if (op === 'IN') return [this.among(column)]
    if (op === '=') return [this.equal(columnNamed(this.table, column))]
    if (!isLike(op)) return this.range(column)
    const whole = random.pick(this.values[column].filter(Boolean)) as string
    const text: string = random.chance(0.7) ? random.pick(whole.split(/[ ,]/)) : whole
    const start = op === 'suffix' || op === 'substring' ? random.integer(0, text.length - 1) : 0
    const end = op === 'prefix' || op === 'substring' ? random.integer(start + 1, text.length) : text.length
    const part = text.slice(start, end)
    return [{ column, op, value: random.chance(0.1) ? part.toUpperCase() : part }]
  }

  /** Adds predicates on columns that have none yet, whether or not an index serves them. */
  private filters(where: Predicate[], least: number, most: number): Predicate[] {
    const { random } = this
    const free = this.table.columns.filter(({ name }) => !where.some(({ column }) => column === name))
    const added = random.sample(free, random.integer(least, most)).flatMap((column: Column) => {
      const { name, type, role } = column
      if (type === 'map<text, int>' && random.chance(0.5))
        return { column: name, op: 'CONTAINS KEY', value: random.pick(MAP_KEYS) }
      if (isCollection(column)) return { column: name, op: 'CONTAINS', value: random.pick(ELEMENTS) }
      if (random.chance(0.5)) return this.range(name)
      return role === 'partition' ? this.equal(column) : this.equalOrAmong(column)
    })
    return [...where, ...added]
  }

  private query(restrictions: Pick<Query, 'where' | 'reversed'>): Query {
    const { random } = this
    const key = columnsOf(this.table, 'partition', 'clustering').map(({ name }) => name)
    const others = columnsOf(this.table, 'static', 'regular').map(({ name }) => name)
    const select = random.weighted(
      [4, () => []],
      [3, () => [...key, ...random.sample([...others, 'ttl(n)'], random.integer(0, 2))]],
      [2, () => ['count(*)']],
    )
    const pageSize = random.chance(0.4) ? random.integer(1, 3) : undefined
    const interruption =
      pageSize && random.chance(0.45) ? random.pick(['FLUSH', 'FLUSH', 'COMPACT', 'reopen']) : undefined
    const limit = random.chance(0.25) ? random.integer(1, 5) : undefined
    return { kind: 'query', select, ...restrictions, limit, pageSize, interruption }
  }
}

export function randomHistory(columns: Column[], seed: number): History {
  const generator = new Generator(new Random(seed), columns)
  return { table: generator.table, steps: generator.steps(130) }
}
