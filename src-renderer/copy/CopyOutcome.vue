<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { countOf, formatCount } from '../../src-engine/plan'
import type { CopyResult } from '../../src-main/workbench/cluster-api'
import { NoticeBox, OutcomeLine } from '../common'
import SkippedList from './SkippedList.vue'

const MOST_LISTED = 20

/** `verb` is "Pulled" or "Pushed". */
const props = defineProps<{ result: CopyResult; verb: string; busy: boolean }>()
defineEmits<{ check: []; resend: [] }>()

const rows = computed(() => props.result.tables.reduce((sum, table) => sum + table.rows, 0))
const ending = computed(() => {
  const { length } = props.result.doubtful
  return length > 0 ? `, with ${countOf(length, 'row')} in doubt.` : '.'
})
const isWhole = computed(() => {
  const { doubtful, shortfalls, skipped } = props.result
  return doubtful.length + shortfalls.length + skipped.length === 0
})
</script>

<template>
  <OutcomeLine :tone="isWhole ? 'success' : 'warning'">
    {{ verb }} {{ countOf(result.tables.length, 'table') }} and {{ countOf(rows, 'row') }} into
    {{ result.into + ending }}
  </OutcomeLine>
  <p v-if="result.resumed" class="muted">The counts include the runs that this one resumed.</p>
  <NoticeBox v-if="result.doubtful.length > 0" tone="warning">
    These counters or lists were sent without an answer, and have not arrived so far. A late write would count twice, so
    send them again only once the cluster is quiet.
    <p v-for="({ table, key }, order) in result.doubtful.slice(0, MOST_LISTED)" :key="order">
      <code>{{ table }} WHERE {{ key }}</code>
    </p>
    <p v-if="result.doubtful.length > MOST_LISTED">and {{ formatCount(result.doubtful.length - MOST_LISTED) }} more</p>
    <div class="line choices">
      <NButton size="tiny" :disabled="busy" @click="$emit('check')">Check again</NButton>
      <NButton size="tiny" :disabled="busy" @click="$emit('resend')">Send what they lack</NButton>
    </div>
  </NoticeBox>
  <NoticeBox v-for="shortfall in result.shortfalls" :key="shortfall" tone="warning">{{ shortfall }}</NoticeBox>
  <table v-if="result.tables.length > 0" aria-label="Rows copied">
    <thead>
      <tr>
        <th>Table</th>
        <th class="figure">Rows</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="table in result.tables" :key="table.name">
        <td>{{ table.name }}</td>
        <td class="figure">{{ formatCount(table.rows) }}</td>
      </tr>
    </tbody>
  </table>
  <SkippedList :skipped="result.skipped" />
  <NoticeBox v-for="warning in result.warnings" :key="warning" tone="note">{{ warning }}</NoticeBox>
</template>

<style scoped>
.choices {
  margin-top: 6px;
}
</style>
