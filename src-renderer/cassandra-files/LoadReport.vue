<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { countOf, formatCount, listOf } from '../../src-engine/plan'
import type { TableOutcome } from '../../src-engine/query/calls/sstables-api'
import { NoticeBox, OutcomeLine } from '../common'
import { useWorkspaceStore } from '../workspace'
import type { LoadState } from './hand-over'
import SkippedParts from './SkippedParts.vue'
import { fullName } from './source-form'

const props = defineProps<{ report: NonNullable<LoadState['report']> }>()
const workspace = useWorkspaceStore()

const loaded = computed(() => props.report.tables.filter(({ state }) => state === 'loaded'))
const total = (figure: 'rows' | 'expiredRows'): number => loaded.value.reduce((sum, table) => sum + table[figure], 0)

const headline = computed(() => {
  const { tables, cancelled } = props.report
  const start = cancelled ? 'Cancelled. ' : ''
  if (loaded.value.length === 0) return `${start}No table was loaded`
  const some = loaded.value.length < tables.length ? `${formatCount(loaded.value.length)} of ` : ''
  return `${start}Loaded ${some}${countOf(tables.length, 'table')}, with ${countOf(total('rows'), 'row')}`
})
const tone = computed(() => {
  const { tables, cancelled } = props.report
  if (loaded.value.length === 0 && !cancelled) return 'danger'
  return tables.every(({ state, skipped }) => state === 'loaded' && skipped.length === 0) ? 'success' : 'warning'
})

function hasRemarks({ causes, skipped }: TableOutcome): boolean {
  return causes.length + skipped.length > 0
}

function open(screen: 'rows' | 'index-wizard', { into, name }: TableOutcome): void {
  workspace.open({ screen, keyspace: into, table: name })
}
</script>

<template>
  <OutcomeLine :tone="tone">{{ headline }}</OutcomeLine>
  <NoticeBox v-if="total('expiredRows') > 0" tone="note">
    {{ countOf(total('expiredRows'), 'row had', 'rows had') }} expired before the load. TTLs keep running, so no query
    shows such rows.
  </NoticeBox>
  <NoticeBox v-for="warning in report.warnings" :key="warning" tone="warning">{{ warning }}</NoticeBox>
  <table v-if="report.tables.length > 0" aria-label="Tables loaded">
    <thead>
      <tr>
        <th>Table</th>
        <th class="figure">Rows</th>
        <th class="figure">Expired</th>
        <th class="figure">Tombstones</th>
        <th class="figure">Next</th>
      </tr>
    </thead>
    <tbody v-for="table in report.tables" :key="fullName(table)">
      <tr :class="{ continued: hasRemarks(table) }">
        <td>
          {{ table.into }}.{{ table.name }}
          <span v-if="table.indexes.length + table.views.length > 0" class="muted">
            with {{ listOf([...table.indexes, ...table.views]) }}
          </span>
        </td>
        <template v-if="table.state === 'loaded'">
          <td class="figure">{{ formatCount(table.rows) }}</td>
          <td class="figure">{{ formatCount(table.expiredRows) }}</td>
          <td class="figure">{{ formatCount(table.tombstones) }}</td>
          <td class="figure next">
            <NButton size="tiny" @click="open('rows', table)">Show the rows</NButton>
            <NButton size="tiny" @click="open('index-wizard', table)">New index…</NButton>
          </td>
        </template>
        <td v-else colspan="4" class="figure muted">
          {{ table.state === 'failed' ? 'Failed' : 'Cancelled' }}, and nothing of it was kept
        </td>
      </tr>
      <tr v-if="hasRemarks(table)">
        <td colspan="5" class="remarks">
          <div class="group">
            <NoticeBox v-for="cause in table.causes" :key="cause" tone="error">{{ cause }}</NoticeBox>
            <SkippedParts :skipped="table.skipped" />
          </div>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.next {
  width: 230px;
  white-space: nowrap;
}
.next .n-button {
  margin-left: 6px;
}
</style>
