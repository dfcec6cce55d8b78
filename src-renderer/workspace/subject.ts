import type { Capability } from '../../src-main/workbench/api'

/** What a tab shows. Every field is text, so that it can be saved. A designer without a name creates. */
export type Subject =
  | { readonly screen: 'console' }
  | { readonly screen: 'rows'; readonly keyspace: string; readonly table: string; readonly filter?: string }
  | { readonly screen: 'storage'; readonly keyspace: string; readonly table: string }
  | { readonly screen: 'diagram'; readonly keyspace: string }
  | { readonly screen: 'schema-script'; readonly keyspace?: string }
  | { readonly screen: 'keyspace-designer'; readonly keyspace?: string }
  | { readonly screen: 'table-designer'; readonly keyspace: string; readonly table?: string }
  | { readonly screen: 'type-designer'; readonly keyspace: string; readonly type?: string }
  | { readonly screen: 'view-designer'; readonly keyspace: string; readonly base: string; readonly view?: string }
  | {
      readonly screen: 'index-wizard'
      readonly keyspace?: string
      readonly table?: string
      readonly column?: string
      /** The index to change. */
      readonly index?: string
    }
  | { readonly screen: 'import'; readonly keyspace?: string; readonly table?: string; readonly path?: string }
  | { readonly screen: 'cassandra-files' }
  | { readonly screen: 'pull'; readonly keyspace: string }
  | { readonly screen: 'push'; readonly keyspace: string }

export type Screen = Subject['screen']

/** What a connection must be able to do for a screen to show anything. */
export const NEEDS: Readonly<Partial<Record<Screen, Capability>>> = {
  storage: 'storage',
  import: 'copyFromFile',
  'cassandra-files': 'copyFromFile',
}

export function titleOf(subject: Subject): string {
  const design = (name: string | undefined, what: string): string =>
    name === undefined ? `New ${what}` : `Alter ${name}`
  switch (subject.screen) {
    case 'console':
      return 'Query'
    case 'rows':
      return subject.table
    case 'storage':
      return `Storage of ${subject.table}`
    case 'diagram':
      return `Diagram of ${subject.keyspace}`
    case 'schema-script':
      return subject.keyspace === undefined ? 'Schema' : `Schema of ${subject.keyspace}`
    case 'keyspace-designer':
      return design(subject.keyspace, 'keyspace')
    case 'table-designer':
      return design(subject.table, 'table')
    case 'type-designer':
      return design(subject.type, 'type')
    case 'view-designer':
      return design(subject.view, 'view')
    case 'index-wizard':
      return subject.index === undefined ? 'New index' : `Change ${subject.index}`
    case 'import':
      return 'Import'
    case 'cassandra-files':
      return "Cassandra's files"
    case 'pull':
      return 'Pull'
    case 'push':
      return 'Push'
  }
}

function startsSomething(subject: Subject): boolean {
  switch (subject.screen) {
    case 'console':
    case 'import':
    case 'cassandra-files':
      return true
    case 'keyspace-designer':
      return subject.keyspace === undefined
    case 'table-designer':
      return subject.table === undefined
    case 'type-designer':
      return subject.type === undefined
    case 'view-designer':
      return subject.view === undefined
    case 'index-wizard':
      return subject.index === undefined
    default:
      return false
  }
}

/** Equal for two subjects that one tab can serve. Absent where each opening starts something new. */
export function identityOf(subject: Subject): string | undefined {
  const fields = Object.entries(subject).filter(([, value]) => value !== undefined)
  return startsSomething(subject) ? undefined : JSON.stringify(fields.sort())
}
