<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { portabilityNote } from '../../src-engine/errors'
import { countOf } from '../../src-engine/plan'
import { EmptyState, formatDuration, NoticeBox, useCopy } from '../common'
import { CsvText } from '../../src-engine/types'
import ResultGrid from './ResultGrid.vue'
import type { StatementResult } from './statement-result'

const props = defineProps<{ result: StatementResult; showWork: boolean }>()
defineEmits<{ showPlan: [] }>()
const copy = useCopy()

const fetched = computed(() => props.result.fetched.value)
const rowCount = computed(() => countOf(fetched.value.rowCount, 'row'))
const work = computed(() => {
  const { rowsRead, rowsMerged, postingsRead, sstablesRead } = fetched.value.work
  return [
    {
      text: `${countOf(rowsRead, 'row')} read`,
      meaning: 'Stored rows that were visited, whether or not they matched',
    },
    {
      text: `${rowsMerged.toLocaleString('en-US')} merged`,
      meaning: 'Rows that were assembled whole and checked, such as those in a memtable or in several SSTables',
    },
    { text: countOf(postingsRead, 'posting'), meaning: 'Entries read from indexes' },
    { text: countOf(sstablesRead, 'SSTable'), meaning: 'Data files that were searched' },
  ]
})

function copyRows(): void {
  const { columns, rows, hasMore } = props.result
  copy(new CsvText(columns).records(rows), hasMore ? `the first ${rowCount.value}. More exist.` : rowCount.value)
}
</script>

<template>
  <div v-if="fetched.warnings.length > 0" class="warnings" :class="{ 'above-rows': fetched.rowCount > 0 }">
    <NoticeBox
      v-for="text in fetched.warnings"
      :key="text"
      :tone="text.startsWith(portabilityNote('')) ? 'note' : 'warning'"
    >
      {{ text }}
    </NoticeBox>
  </div>

  <EmptyState v-if="result.columns.length === 0" :title="result.step.result.summary ?? 'Done'">
    Finished in {{ formatDuration(fetched.milliseconds) }}.
  </EmptyState>
  <template v-else>
    <EmptyState v-if="fetched.rowCount === 0" title="No rows">
      Nothing matches. Loosen the conditions, or add rows with INSERT or COPY.
    </EmptyState>
    <ResultGrid v-else :result="result" />
    <NoticeBox v-if="result.loadError.value" tone="error">{{ result.loadError.value }}</NoticeBox>
    <div class="bar summary">
      <strong role="status" aria-label="Row count"
        >{{ rowCount }}, {{ result.hasMore ? 'more exist' : 'no more' }}</strong
      >
      <NButton v-if="result.loading.value === 'all'" size="tiny" @click="result.stopLoading()">Stop loading</NButton>
      <template v-else-if="result.hasMore">
        <NButton size="tiny" @click="result.load('page')">Load more</NButton>
        <NButton size="tiny" @click="result.load('all')">Load all</NButton>
      </template>
      <NButton v-if="result.step.result.plan" size="tiny" type="primary" @click="$emit('showPlan')"
        >Show the plan</NButton
      >
      <NButton v-if="fetched.rowCount > 0" size="tiny" @click="copyRows">Copy as CSV</NButton>
      <span class="clipped muted work" role="group" aria-label="Time and work">
        <span title="Time in the engine">{{ formatDuration(fetched.milliseconds) }}</span>
        <span v-for="{ text, meaning } in showWork ? work : []" :key="meaning" :title="meaning"> · {{ text }}</span>
      </span>
    </div>
  </template>
</template>

<style scoped>
.warnings {
  display: flex;
  flex-direction: column;
  gap: 1px;
  overflow: auto;
}
.above-rows {
  flex: none;
  max-height: 45%;
}
.summary {
  flex-wrap: wrap;
  gap: 2px 8px;
  min-height: 30px;
  padding: 3px 12px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}
.work {
  flex: 1 1 auto;
  text-align: right;
}
</style>
