<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { findKeyspace } from '../../src-engine/schema'
import { EmptyState } from '../common'
import { GoneSubject, useWorkspaceStore, type ScreenProps } from '../workspace'
import { schemaGraph } from './graph'
import KeyspaceDiagram from './KeyspaceDiagram.vue'

const props = defineProps<ScreenProps<'diagram'>>()
const { keyspace } = props.tab.subject
const workspace = useWorkspaceStore()

const graph = computed(() => {
  const definition = findKeyspace(props.connection.schema, keyspace)
  return definition && schemaGraph(definition)
})
</script>

<template>
  <GoneSubject v-if="!graph" :tab="tab" :name="`Keyspace ${keyspace}`" />
  <KeyspaceDiagram v-else-if="graph.nodes.length > 0" :tab="tab" :keyspace="keyspace" :graph="graph" />
  <div v-else class="column">
    <EmptyState :title="`${keyspace} has no tables yet`">
      Its tables, views, indexes and types will be drawn here.
      <template #actions>
        <NButton size="small" @click="workspace.open({ screen: 'table-designer', keyspace })">Design a table</NButton>
        <NButton size="small" @click="workspace.open({ screen: 'import', keyspace })">Import a file</NButton>
      </template>
    </EmptyState>
  </div>
</template>
