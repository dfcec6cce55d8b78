<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, shallowRef, watch } from 'vue'
import { printQualifiedName } from '../../src-engine/cql'
import { countOf, formatCount } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'
import type { PartitionSize, StorageSurvey, TombstoneKind } from '../../src-engine/query/inspect/model'
import type { TableDefinition } from '../../src-engine/schema'
import { formatBytes, NoticeBox, useCommands, type Task } from '../common'
import { useTabsStore } from '../console'
import { useWork, type Tab } from '../workspace'
import ShareBar from './ShareBar.vue'
import WorkStrip from './WorkStrip.vue'

const TOMBSTONES: Readonly<Record<TombstoneKind, string>> = {
  partition: 'Deleted partitions',
  range: 'Deleted ranges of rows',
  row: 'Deleted rows',
  cell: 'Deleted or null cells',
  collection: 'Collections written or deleted whole',
  expired: 'Expired cells',
}

/** A table that `isSmall` is scanned without being asked. */
const props = defineProps<{ tab: Tab; table: TableDefinition; version: number; isSmall: boolean }>()
const consoles = useTabsStore()
const { task, error, run } = useWork(props.tab)
const survey = shallowRef<StorageSurvey>()

const isCurrent = computed(() => props.isSmall || survey.value?.version === props.version)
const total = computed(() => Object.values(survey.value?.tombstones ?? {}).reduce((sum, count) => sum + count, 0))

async function scan(quiet: boolean = false): Promise<void> {
  const subject = { keyspace: props.table.keyspace, table: props.table.name }
  survey.value = (await run((own: Task) => own.ask('storageSurvey', subject, 'Scanning…'), quiet)) ?? survey.value
}

function showRows({ where }: PartitionSize): void {
  const text = `SELECT * FROM ${printQualifiedName(props.table)} WHERE ${where};`
  consoles.openDraft({ title: `Partition of ${props.table.name}`, text, keyspace: props.table.keyspace, run: true })
}

watch(
  () => props.version,
  () => props.isSmall && scan(true),
  { immediate: true },
)
useCommands([
  {
    title: 'Scan for tombstones and the largest partitions',
    enabled: (): boolean => !task.value,
    run: (): unknown => scan(),
  },
])
</script>

<template>
  <section aria-label="Contents" :aria-busy="task !== undefined">
    <header>
      <h2 class="section-title">Contents</h2>
      <span v-if="survey"
        >{{ countOf(survey.liveRows, 'live row') }} in {{ countOf(survey.livePartitions, 'partition') }}</span
      >
      <span v-else-if="!isSmall" class="muted">Finding the tombstones and the largest partitions reads every row.</span>
      <span v-if="survey && !isCurrent" class="muted">The table has changed since.</span>
      <NButton size="tiny" :disabled="!isSmall && task !== undefined" @click="scan()">
        {{ isCurrent ? 'Scan again' : 'Scan the table' }}
      </NButton>
    </header>
    <WorkStrip v-if="task && !isSmall" :task="task" />
    <NoticeBox v-if="error && error.code !== 'cancelled'" tone="error">{{ error.message }}</NoticeBox>
    <div v-if="survey && survey.largest.length > 0" class="panels">
      <table class="partitions" aria-label="Largest partitions">
        <thead>
          <tr>
            <th class="key">Largest partitions</th>
            <th class="figure">Rows</th>
            <th class="figure">Tombstones</th>
            <th class="figure" title="Keys and values of every stored version, before compression">Size</th>
            <td />
          </tr>
        </thead>
        <tbody>
          <tr v-for="partition in survey.largest" :key="partition.where">
            <td class="key">
              <button
                type="button"
                class="plain-button clipped"
                :title="`Show the rows where ${printable(partition.where)}`"
                @click="showRows(partition)"
              >
                <code>{{ printable(partition.where) }}</code>
              </button>
            </td>
            <td class="figure">{{ formatCount(partition.rows) }}</td>
            <td class="figure" :class="{ muted: partition.tombstones === 0 }">
              {{ formatCount(partition.tombstones) }}
            </td>
            <td class="figure">{{ formatBytes(partition.bytes) }}</td>
            <td><ShareBar :share="partition.bytes / survey.largest[0].bytes" /></td>
          </tr>
        </tbody>
      </table>
      <div class="tombstones">
        <table aria-label="Tombstones">
          <thead>
            <tr>
              <th>Tombstones</th>
              <th class="figure">{{ formatCount(total) }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(label, kind) in TOMBSTONES" :key="kind" :class="{ muted: survey.tombstones[kind] === 0 }">
              <td>{{ label }}</td>
              <td class="figure">{{ formatCount(survey.tombstones[kind]) }}</td>
            </tr>
          </tbody>
        </table>
        <p v-if="total > 0" class="muted">
          Compaction can drop those older than <code>gc_grace_seconds</code> ({{
            formatCount(table.options.gcGraceSeconds)
          }}): {{ survey.pastGrace === 0 ? 'none yet' : `${formatCount(survey.pastGrace)} now` }}.
        </p>
      </div>
    </div>
  </section>
</template>

<style scoped>
.panels {
  display: flex;
  flex-wrap: wrap;
  align-items: flex-start;
  gap: 12px 28px;
}
.partitions {
  flex: 2 1 420px;
}
.key {
  width: 55%;
  max-width: 0;
}
.key button {
  display: block;
  max-width: 100%;
  padding: 0;
  color: var(--accent);
}
.key button:hover {
  text-decoration: underline;
}
.tombstones {
  flex: 1 1 270px;
}
.tombstones p {
  padding: 6px 8px 0;
  font-size: 12px;
}
</style>
