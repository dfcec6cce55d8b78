<script setup lang="ts">
import { Plus } from '@vicons/tabler'
import { NButton, NInput } from 'naive-ui'
import { computed, ref } from 'vue'
import type { ConnectionState } from '../../src-main/workbench/api'
import { EmptyState, IconButton } from '../common'
import { createKeyspace, type Draft } from './drafts'
import SchemaTree from './SchemaTree.vue'
import { filterNodes, treeNodes } from './tree-nodes'

/** With more tables than this, they start folded. */
const FEW_TABLES = 4

const props = defineProps<{ connection: ConnectionState }>()
defineEmits<{ draft: [draft: Draft] }>()

const filter = ref('')
const nodes = computed(() => treeNodes(props.connection.schema, props.connection.capabilities))
const shown = computed(() => filterNodes(nodes.value, filter.value.trim()))
const tableCount = computed(() => props.connection.schema.keyspaces.flatMap(({ tables }) => tables).length)
</script>

<template>
  <EmptyState v-if="nodes.length === 0" title="No keyspaces yet">
    Tables live in a keyspace.
    <template #actions>
      <NButton size="small" @click="$emit('draft', createKeyspace())">Create a keyspace</NButton>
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
      <IconButton :icon="Plus" label="Create a keyspace" @click="$emit('draft', createKeyspace())" />
    </div>
    <EmptyState v-if="shown.length === 0" title="No name matches">
      <template #actions><NButton size="small" @click="filter = ''">Clear the filter</NButton></template>
    </EmptyState>
    <SchemaTree
      v-else
      :nodes="shown"
      :tables-open="filter !== '' || tableCount <= FEW_TABLES"
      :filter="filter"
      @draft="$emit('draft', $event)"
    />
  </template>
</template>

<style scoped>
.filter {
  gap: 4px;
  height: 38px;
}
</style>
