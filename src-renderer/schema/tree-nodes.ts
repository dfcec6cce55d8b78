import type {
  ColumnDefinition,
  ColumnKind,
  IndexDefinition,
  KeyspaceDefinition,
  Schema,
  TableDefinition,
} from '../../src-engine/schema'
import { typeName } from '../../src-engine/types'
import type { Capabilities } from '../../src-main/workbench/api'
import { canIndex, countRows, createIndex, createTable, loadCsv, selectRows, type Draft, type NextStep } from './drafts'

export interface TreeNode {
  /** The same before and after a change to the schema. */
  readonly key: string
  readonly kind: 'keyspace' | 'table' | 'column' | 'index' | 'hint'
  readonly name: string
  readonly detail?: string
  readonly tooltip?: string
  readonly columnKind?: ColumnKind
  /** What Enter or a double click does. */
  readonly primary?: Draft
  readonly actions: readonly NextStep[]
  readonly children: readonly TreeNode[]
}

export interface TreeRow {
  readonly node: TreeNode
  readonly level: number
  /** Absent for a leaf. */
  readonly expanded?: boolean
}

function byName<T extends { readonly name: string }>(items: readonly T[]): T[] {
  return items.toSorted((a: T, b: T) => a.name.localeCompare(b.name))
}

function columnNode(table: TableDefinition, column: ColumnDefinition): TreeNode {
  return {
    key: `column-${table.id}-${column.id}`,
    kind: 'column',
    name: column.name,
    detail: typeName(column.type) + (column.descending ? ' ↓' : ''),
    tooltip: `${column.name} ${typeName(column.type)}${column.descending ? ', in descending order' : ''}`,
    columnKind: column.kind,
    actions: canIndex(column) ? [{ label: 'Create a SASI index…', draft: createIndex(table, column) }] : [],
    children: [],
  }
}

function indexNode(table: TableDefinition, index: IndexDefinition): TreeNode {
  const column = table.columns.find(({ id }: ColumnDefinition) => id === index.columnId)
  const options = Object.entries(index.options).map(([name, value]) => `${name}: ${value}`)
  return {
    key: `index-${index.id}`,
    kind: 'index',
    name: index.name,
    detail: (index.options.mode ?? 'PREFIX').toUpperCase(),
    tooltip: [`${index.name}: ${index.kind.toUpperCase()} index on ${column?.name}`, ...options].join('\n'),
    actions: [],
    children: [],
  }
}

function tableNode(table: TableDefinition, capabilities: Capabilities): TreeNode {
  return {
    key: `table-${table.id}`,
    kind: 'table',
    name: table.name,
    primary: selectRows(table),
    actions: [
      { label: 'Show the rows', draft: selectRows(table) },
      { label: 'Count the rows', draft: countRows(table) },
      ...(capabilities.copyFromFile ? [{ label: 'Load a CSV file…', draft: loadCsv(table) }] : []),
    ],
    children: [
      ...table.columns.map((column: ColumnDefinition) => columnNode(table, column)),
      ...table.indexes.map((index: IndexDefinition) => indexNode(table, index)),
    ],
  }
}

function keyspaceNode({ name, tables }: KeyspaceDefinition, capabilities: Capabilities): TreeNode {
  const action: NextStep = { label: 'Create a table…', draft: createTable(name) }
  const hint: TreeNode = {
    key: `hint-${name}`,
    kind: 'hint',
    name: action.label,
    primary: action.draft,
    actions: [],
    children: [],
  }
  const children = byName(tables).map((table: TableDefinition) => tableNode(table, capabilities))
  return {
    key: `keyspace-${name}`,
    kind: 'keyspace',
    name,
    actions: [action],
    children: tables.length ? children : [hint],
  }
}

export function treeNodes(schema: Schema, capabilities: Capabilities): TreeNode[] {
  return byName(schema.keyspaces).map((keyspace: KeyspaceDefinition) => keyspaceNode(keyspace, capabilities))
}

/** Keeps each node whose name has the text, in any letter case, with all that is above and below it. */
export function filterNodes(nodes: readonly TreeNode[], text: string): TreeNode[] {
  return nodes.flatMap((node: TreeNode) => {
    if (node.kind !== 'hint' && node.name.toLowerCase().includes(text.toLowerCase())) return [node]
    const children = filterNodes(node.children, text)
    return children.length > 0 ? [{ ...node, children }] : []
  })
}

export function visibleRows(
  nodes: readonly TreeNode[],
  isOpen: (node: TreeNode) => boolean,
  level: number = 1,
): TreeRow[] {
  return nodes.flatMap((node: TreeNode) => {
    const expanded = node.children.length > 0 ? isOpen(node) : undefined
    return [{ node, level, expanded }, ...(expanded ? visibleRows(node.children, isOpen, level + 1) : [])]
  })
}
