import {
  CloudDownload,
  CloudUpload,
  DatabaseImport,
  FileCode,
  FileImport,
  Pencil,
  Sitemap,
  Stack2,
  Table,
  Terminal2,
  Wand,
} from '@vicons/tabler'
import type { Component } from 'vue'
import CassandraFilesScreen from '../cassandra-files/CassandraFilesScreen.vue'
import ConsoleScreen from '../console/ConsoleScreen.vue'
import CopyScreen from '../copy/CopyScreen.vue'
import KeyspaceDesigner from '../designers/KeyspaceDesigner.vue'
import TableDesigner from '../designers/TableDesigner.vue'
import TypeDesigner from '../designers/TypeDesigner.vue'
import ViewDesigner from '../designers/ViewDesigner.vue'
import DiagramScreen from '../diagram/DiagramScreen.vue'
import SchemaScriptScreen from '../diagram/SchemaScriptScreen.vue'
import ImportScreen from '../import/ImportScreen.vue'
import RowsScreen from '../rows/RowsScreen.vue'
import StorageScreen from '../storage/StorageScreen.vue'
import IndexWizard from '../wizard/IndexWizard.vue'
import type { Screen } from '../workspace'

export const SCREENS: Readonly<Record<Screen, { readonly component: Component; readonly icon: Component }>> = {
  console: { component: ConsoleScreen, icon: Terminal2 },
  rows: { component: RowsScreen, icon: Table },
  storage: { component: StorageScreen, icon: Stack2 },
  diagram: { component: DiagramScreen, icon: Sitemap },
  'schema-script': { component: SchemaScriptScreen, icon: FileCode },
  'keyspace-designer': { component: KeyspaceDesigner, icon: Pencil },
  'table-designer': { component: TableDesigner, icon: Pencil },
  'type-designer': { component: TypeDesigner, icon: Pencil },
  'view-designer': { component: ViewDesigner, icon: Pencil },
  'index-wizard': { component: IndexWizard, icon: Wand },
  import: { component: ImportScreen, icon: FileImport },
  'cassandra-files': { component: CassandraFilesScreen, icon: DatabaseImport },
  pull: { component: CopyScreen, icon: CloudDownload },
  push: { component: CopyScreen, icon: CloudUpload },
}
