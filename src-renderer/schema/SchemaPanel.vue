<script setup lang="ts">
import { DatabaseImport, FileImport, Plus } from '@vicons/tabler'
import { NButton, NInput } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import type { ConnectionState } from '../../src-main/workbench/api'
import { EmptyState, IconButton, useCommands } from '../common'
import { useTabsStore } from '../console'
import { useWorkspaceStore } from '../workspace'
import { copyDirection, CREATE_KEYSPACE, IMPORT_CASSANDRA, IMPORT_FILE } from './actions'
import NextSteps from './NextSteps.vue'
import { schemaCommands } from './schema-commands'
import SchemaTree from './SchemaTree.vue'
import { filterNodes, treeNodes } from './tree-nodes'
import { useActions } from './use-actions'

/** With more tables than this, they start folded. */
const FEW_TABLES = 4

const props = defineProps<{ connection: ConnectionState }>()

const act = useActions()
const workspace = useWorkspaceStore()
const consoles = useTabsStore()
const tree = useTemplateRef('tree')
const filter = ref('')
const nodes = computed(() => treeNodes(props.connection.schema, copyDirection(props.connection)))
const shown = computed(() => filterNodes(nodes.value, filter.value.trim()))
const tableCount = computed(() => props.connection.schema.keyspaces.flatMap(({ tables }) => tables).length)

const keyspace = computed(() => {
  const subject = workspace.active?.subject
  return subject && 'keyspace' in subject ? subject.keyspace : consoles.active?.keyspace
})

useCommands(() => [
  ...schemaCommands(props.connection, keyspace.value, workspace.open),
  { id: 'schema.focus', enabled: (): boolean => shown.value.length > 0, run: (): void => tree.value?.focus() },
])
</script>

<template>
  <EmptyState v-if="nodes.length === 0" title="No keyspaces yet">
    {{ connection.capabilities.copyFromFile ? 'Import your own data, or design' : 'Design' }} tables in a new keyspace.
    <template #actions>
      <NextSteps :schema="connection.schema" />
    </template>
  </EmptyState>
  <template v-else>
    <div class="bar filter">
      <NInput
        v-model:value="filter"
        size="small"
        clearable
        placeholder="Filter"
        :input-props="{ 'aria-label': 'Filter the schema', spellcheck: false }"
      />
      <IconButton :icon="FileImport" :label="IMPORT_FILE.label" @click="act(IMPORT_FILE)" />
      <IconButton
        v-if="!connection.cluster"
        :icon="DatabaseImport"
        :label="IMPORT_CASSANDRA.label"
        @click="act(IMPORT_CASSANDRA)"
      />
      <IconButton :icon="Plus" :label="CREATE_KEYSPACE.label" @click="act(CREATE_KEYSPACE)" />
    </div>
    <EmptyState v-if="shown.length === 0" title="No name matches">
      <template #actions><NButton size="small" @click="filter = ''">Clear the filter</NButton></template>
    </EmptyState>
    <SchemaTree
      v-else
      ref="tree"
      :nodes="shown"
      :tables-open="filter !== '' || tableCount <= FEW_TABLES"
      :filter="filter"
      @act="act"
    />
  </template>
</template>

<style scoped>
.filter {
  gap: 4px;
  height: 38px;
}
</style>
