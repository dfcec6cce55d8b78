<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@vicons/tabler'
import { NIcon } from 'naive-ui'
import { ref } from 'vue'
import { formatCount, formatMilliseconds, type Alternative, type Trial } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'
import { formatBytes } from '../common'
import AlternativeDetail from './AlternativeDetail.vue'

interface Column {
  readonly title: string
  readonly meaning: string
  text(figures: NonNullable<Trial['figures']>): string
}

const MODELLED: readonly Column[] = [
  { title: 'Rows', meaning: 'Rows that Cassandra would read', text: ({ rowsRead }) => formatCount(rowsRead) },
  {
    title: 'Partitions',
    meaning: 'Partitions that it would read',
    text: ({ partitionsRead }) => formatCount(partitionsRead),
  },
  { title: 'Nodes', meaning: 'Nodes that it would ask', text: ({ nodesAsked }) => formatCount(nodesAsked) },
  {
    title: 'Writes',
    meaning: 'The tables and indexes that one write changes, and whether it must read first',
    text: ({ writesPerWrite, readsBeforeWrite }) => `${writesPerWrite}${readsBeforeWrite ? ' + read' : ''}`,
  },
]
const OWN: readonly Column[] = [
  { title: 'Returned', meaning: 'Rows that its query returns', text: ({ rowsReturned }) => formatCount(rowsReturned) },
  {
    title: 'Disk',
    meaning: 'What it adds to the directory',
    text: ({ bytesAdded }) => (bytesAdded === 0 ? '–' : formatBytes(bytesAdded)),
  },
  {
    title: 'Build',
    meaning: "Sibyl's time to build it",
    text: ({ buildMilliseconds }) => (buildMilliseconds === 0 ? '–' : formatMilliseconds(buildMilliseconds)),
  },
  {
    title: 'Query',
    meaning: "Sibyl's time to run its query",
    text: ({ queryMilliseconds }) => formatMilliseconds(queryMilliseconds),
  },
]
const COLUMNS: readonly Column[] = [...MODELLED, ...OWN]

/** Until they are `tried`, the trials hold only their alternatives. */
defineProps<{ trials: readonly Trial[]; tried: boolean; busy: boolean }>()
defineEmits<{ apply: [alternative: Alternative] }>()

const unfolded = ref<string>()

function toggle({ id }: Alternative): void {
  unfolded.value = unfolded.value === id ? undefined : id
}
</script>

<template>
  <table class="alternatives" aria-label="Alternatives">
    <thead v-if="tried">
      <tr>
        <th rowspan="2" class="name">Rank</th>
        <th :colspan="MODELLED.length" class="group">Cassandra, by the model</th>
        <th :colspan="OWN.length" class="group">Sibyl's own</th>
      </tr>
      <tr>
        <th
          v-for="column in COLUMNS"
          :key="column.title"
          class="figure"
          :class="{ first: column === MODELLED[0] || column === OWN[0] }"
          :title="column.meaning"
        >
          {{ column.title }}
        </th>
      </tr>
    </thead>
    <tbody
      v-for="{ alternative, rank, figures, failure } in trials"
      :key="alternative.id"
      :aria-label="alternative.title"
      :class="{ unfolded: unfolded === alternative.id }"
    >
      <tr class="line" @click="toggle(alternative)">
        <td :class="tried ? 'name' : 'short-name'">
          <button type="button" class="plain-button" :aria-expanded="unfolded === alternative.id">
            <NIcon
              :component="unfolded === alternative.id ? ChevronDown : ChevronRight"
              :size="14"
              class="muted arrow"
              aria-hidden="true"
            />
            <span v-if="tried" class="chip rank" :class="{ better: rank === 1 }">{{ rank ?? '–' }}</span>
            {{ printable(alternative.title) }}
            <span v-if="alternative.warning" class="chip problem" :title="alternative.warning">lopsided</span>
          </button>
        </td>
        <template v-if="figures">
          <td
            v-for="column in COLUMNS"
            :key="column.title"
            class="figure"
            :class="{ first: column === MODELLED[0] || column === OWN[0] }"
          >
            {{ column.text(figures) }}
          </td>
        </template>
        <td v-else :colspan="COLUMNS.length" class="clipped muted remark" :class="{ first: tried }">
          {{ printable(failure ?? (unfolded === alternative.id ? '' : alternative.description)) }}
        </td>
      </tr>
      <tr v-if="unfolded === alternative.id">
        <td :colspan="COLUMNS.length + 1">
          <AlternativeDetail
            :alternative="alternative"
            :failure="failure"
            :busy="busy"
            @apply="$emit('apply', alternative)"
          />
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.alternatives th.name {
  padding-left: 32px;
  vertical-align: bottom;
}
.name {
  width: 100%;
  min-width: 200px;
}
.short-name {
  width: 42%;
}
.alternatives .group {
  padding-bottom: 0;
  border-bottom: 0;
  color: var(--text);
}
.group,
.first {
  border-left: 1px solid var(--border);
}
.remark {
  max-width: 0;
}
.line {
  cursor: pointer;
}
.line:hover {
  background: var(--hover);
}
.unfolded .line {
  background: var(--current);
}
button {
  display: flex;
  gap: 6px;
  padding: 0 2px;
  font-weight: 600;
}
.arrow {
  flex: none;
  margin-top: 2px;
}
.alternatives .rank {
  height: 17px;
  min-width: 22px;
  text-align: center;
}
</style>
