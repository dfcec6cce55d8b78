<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, onMounted, useTemplateRef } from 'vue'
import { countOf, formatCount } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'
import { formatDuration, NoticeBox } from '../common'
import { useWorkspaceStore } from '../workspace'
import type { ImportForm } from './import-form'
import { headline, remedies, repeatsKey, type ImportReport } from './import-report'

const props = defineProps<{ report: ImportReport }>()
defineEmits<{ back: [change: Partial<ImportForm>]; retry: [change: Partial<ImportForm>]; another: [] }>()

const workspace = useWorkspaceStore()
const subject = computed(() => ({ keyspace: props.report.keyspace, table: props.report.table }))
const repeats = computed(() => props.report.rejected.some(repeatsKey))
const summary = computed(() => {
  const { rejectedCount, overwritten, milliseconds } = props.report
  const facts = [
    rejectedCount > 0 && `${countOf(rejectedCount, 'row was', 'rows were')} left out.`,
    overwritten > 0 && `${countOf(overwritten, 'row was', 'rows were')} replaced by a later one with the same key.`,
  ].filter(Boolean)
  return `${facts.join(' ') || 'Every row of the file was kept.'} It took ${formatDuration(milliseconds)}.`
})

const heading = useTemplateRef('heading')
onMounted(() => heading.value?.focus())
</script>

<template>
  <section class="column" aria-label="Import report">
    <div class="summary">
      <h2 ref="heading" tabindex="-1" :class="report.imported ? 'done' : 'refused'">{{ headline(report) }}</h2>
      <template v-if="report.imported">
        <p class="muted">{{ summary }}</p>
        <div class="actions">
          <NButton type="primary" size="small" @click="workspace.open({ screen: 'rows', ...subject })">
            Show the rows
          </NButton>
          <NButton size="small" @click="workspace.open({ screen: 'index-wizard', ...subject })"
            >Create an index</NButton
          >
          <NButton size="small" @click="$emit('another')">Import another file</NButton>
        </div>
      </template>
      <template v-else>
        <p class="muted">
          Go back to change a type, the key or how the file is read, or go on with fewer rows than the file has.
        </p>
        <div class="actions">
          <NButton type="primary" size="small" @click="$emit('back', {})">Back to the columns</NButton>
          <NButton
            v-for="{ label, options } in remedies(report.rejected)"
            :key="label"
            size="small"
            @click="$emit('back', { options })"
          >
            {{ label }}
          </NButton>
          <NButton v-if="repeats && !report.tableExists" size="small" @click="$emit('back', { key: 'row-number' })">
            Use a row number as the key
          </NButton>
          <NButton v-if="repeats" size="small" @click="$emit('retry', { overwrite: true })">
            Keep the last row of each key
          </NButton>
          <NButton v-else size="small" @click="$emit('retry', { skipRejected: true })"
            >Import without these rows</NButton
          >
        </div>
      </template>
    </div>
    <NoticeBox v-for="{ message } in report.imported ? report.warnings : []" :key="message" tone="note">
      {{ message }}
    </NoticeBox>
    <div v-if="report.rejected.length > 0" class="rejected" role="region" aria-label="Rejected rows" tabindex="0">
      <table class="sheet">
        <thead>
          <tr>
            <th class="line">{{ report.unit }}</th>
            <th class="part">Column</th>
            <th class="part">Value</th>
            <th>Cause</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ line, column, value, cause }, place) in report.rejected" :key="place">
            <th scope="row">{{ line }}</th>
            <td :title="column">{{ column }}</td>
            <td :title="value">{{ printable(value ?? '') }}</td>
            <td class="cause">{{ cause }}</td>
          </tr>
        </tbody>
      </table>
      <p v-if="report.rejectedCount > report.rejected.length" class="muted rest">
        These are the first {{ formatCount(report.rejected.length) }} of {{ formatCount(report.rejectedCount) }}.
      </p>
    </div>
  </section>
</template>

<style scoped>
.summary {
  padding: 16px;
}
h2 {
  margin-bottom: 2px;
  outline: none;
  font-size: 15px;
  overflow-wrap: anywhere;
}
.done {
  color: var(--success);
}
.refused {
  color: var(--danger);
}
.actions {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
  margin-top: 12px;
}
.rejected {
  flex: 1;
  min-height: 0;
  overflow: auto;
  border-top: 1px solid var(--border);
}
table {
  width: 100%;
  table-layout: fixed;
}
.line {
  width: 80px;
}
.part {
  width: 18%;
}
table td.cause {
  overflow-wrap: anywhere;
  white-space: normal;
}
.rest {
  padding: 6px 8px;
}
</style>
