<script setup lang="ts">
import { NButton } from 'naive-ui'
import { EmptyState, formatDuration } from '../common'
import { useWorkspaceStore } from '../workspace'
import { GridModel } from './grid-model'
import type { QueryOrigin } from './query-origin'
import RowsView from './RowsView.vue'
import type { StatementResult } from './statement-result'
import WarningList from './WarningList.vue'

const props = defineProps<{ result: StatementResult }>()
defineEmits<{ showPlan: [] }>()
const workspace = useWorkspaceStore()

const { step, rows } = props.result
const model = rows && GridModel.of({ cql: step.cql, keyspace: step.keyspace }, rows)

function edit({ table, filter }: QueryOrigin): void {
  workspace.open({ screen: 'rows', keyspace: table.keyspace, table: table.name, filter: filter || undefined })
}
</script>

<template>
  <WarningList :warnings="result.extent.warnings" :above-rows="model !== undefined" />
  <RowsView v-if="model" :model="model">
    <template #empty>
      <EmptyState title="No rows">Nothing matches. Loosen the conditions, or add rows to the table.</EmptyState>
    </template>
    <template #actions="{ origin }">
      <NButton v-if="step.result.plan" size="tiny" type="primary" @click="$emit('showPlan')">Show the plan</NButton>
      <NButton
        v-if="origin?.filter !== undefined && !origin.table.view"
        size="tiny"
        title="Open these rows, with all their columns, in a tab where they can be changed"
        @click="edit(origin)"
      >
        Edit rows
      </NButton>
    </template>
  </RowsView>
  <EmptyState v-else :title="step.result.summary ?? 'Done'">
    Finished in {{ formatDuration(step.milliseconds) }}.
  </EmptyState>
</template>
