<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import { printQualifiedName } from '../../src-engine/cql'
import type { IndexOverview } from '../../src-engine/query/inspect/model'
import { isCounterTable, type TableDefinition } from '../../src-engine/schema'
import { formatBytes, formatDuration, NoticeBox, useCommands, type CommandSpec, type Task } from '../common'
import { useSavedState, useWork, useWorkspaceStore, type Tab } from '../workspace'
import { compacting, flushing, rebuilding, type Chore } from './chores'
import { totalsOf } from './file-parts'
import FileSection from './FileSection.vue'
import IndexTable from './IndexTable.vue'
import MemtableFill from './MemtableFill.vue'
import './storage.css'
import SurveyPanels from './SurveyPanels.vue'
import TermBrowser from './TermBrowser.vue'
import { useOverview } from './use-overview'
import WorkStrip from './WorkStrip.vue'

const props = defineProps<{ tab: Tab; table: TableDefinition }>()
const subject = { keyspace: props.table.keyspace, table: props.table.name }
const workspace = useWorkspaceStore()
const state = useSavedState<{ browsed?: string }>(props.tab, () => ({}))
const { overview, error: overviewError, refresh } = useOverview(subject)
const { task, error, run } = useWork(props.tab)
/** How the last chore ended. */
const outcome = shallowRef<string>()

const totals = computed(() => overview.value && totalsOf(overview.value))
const browsed = computed(() => overview.value?.indexes.find(({ name }: IndexOverview) => name === state.value.browsed))
const canFlush = computed(() => !task.value && totals.value?.canFlush === true)
const canCompact = computed(() => !task.value && totals.value?.canCompact === true)
const canIndex = computed(() => !props.table.view && !isCounterTable(props.table))

async function perform({ cql, activity, done }: Chore): Promise<void> {
  outcome.value = undefined
  const milliseconds = await run(async (own: Task) => {
    await own.runScript(cql, activity).finally(refresh)
    return performance.now() - own.startedAt
  })
  if (milliseconds !== undefined) outcome.value = `${done} in ${formatDuration(milliseconds)}`
  else if (error.value?.code === 'cancelled') outcome.value = 'Cancelled'
}

/** Where the focus goes back to when the terms are closed. */
let opener: Element | null = null

function browse(index: string | undefined): void {
  if (index !== undefined) opener = document.activeElement
  else if (opener instanceof HTMLElement) opener.focus()
  state.value.browsed = index
}

useCommands((): CommandSpec[] => [
  { title: 'Flush the table', enabled: () => canFlush.value, run: () => perform(flushing(props.table)) },
  { title: 'Compact the table', enabled: () => canCompact.value, run: () => perform(compacting(props.table)) },
  ...props.table.indexes.flatMap(({ name }): CommandSpec[] => [
    { title: `Browse the terms of ${name}`, run: () => browse(name) },
    { title: `Rebuild ${name}`, enabled: () => !task.value, run: () => perform(rebuilding(subject.keyspace, name)) },
  ]),
])
</script>

<template>
  <div class="column storage" :aria-busy="task !== undefined || !overview">
    <header class="bar screen-bar">
      <strong class="clipped">{{ printQualifiedName(table) }}</strong>
      <span v-if="totals" class="muted"
        >{{ table.view ? 'View' : 'Table' }} · {{ formatBytes(totals.diskBytes) }} on disk</span
      >
      <span class="spacer" />
      <WorkStrip v-if="task" :task="task" class="chore" />
      <span class="muted outcome" role="status">{{ outcome }}</span>
      <NButton size="small" quaternary @click="workspace.open({ screen: 'rows', ...subject })">Show the rows</NButton>
      <NButton
        size="small"
        :disabled="!canFlush"
        :title="`Write the memtable as a new SSTable: ${flushing(table).cql}`"
        @click="perform(flushing(table))"
        >Flush</NButton
      >
      <NButton
        size="small"
        :disabled="!canCompact"
        :title="`Merge the SSTables into one: ${compacting(table).cql}`"
        @click="perform(compacting(table))"
        >Compact</NButton
      >
    </header>
    <NoticeBox v-if="error && error.code !== 'cancelled'" tone="error">{{ error.message }}</NoticeBox>
    <NoticeBox v-if="overviewError" tone="error">{{ overviewError }}</NoticeBox>
    <div v-if="overview && totals" class="panes">
      <div class="sections" tabindex="0" role="group" aria-label="Storage">
        <MemtableFill :overview="overview" />
        <FileSection :overview="overview" :scale="totals.largestBytes">
          <template v-if="overview.memtableRows > 0">
            None yet. The rows are in the memtable and the commit log.
            <NButton size="tiny" :disabled="!canFlush" @click="perform(flushing(table))">Flush them</NButton>
          </template>
          <template v-else-if="table.view">None yet. Rows that are written to its table come here too.</template>
          <template v-else>
            None yet. The table is empty.
            <NButton size="tiny" @click="workspace.open({ screen: 'import', ...subject })">Import a file</NButton>
          </template>
        </FileSection>
        <section v-if="canIndex" aria-label="Indexes">
          <header>
            <h2 class="section-title">Indexes</h2>
            <span v-if="overview.indexes.length === 0">None</span>
            <NButton size="tiny" @click="workspace.open({ screen: 'index-wizard', ...subject })">New index…</NButton>
          </header>
          <IndexTable
            v-if="overview.indexes.length > 0"
            :overview="overview"
            :keyspace="subject.keyspace"
            :browsed="browsed?.name"
            :busy="task !== undefined"
            @browse="browse($event === browsed?.name ? undefined : $event)"
            @perform="perform"
          />
        </section>
        <SurveyPanels :tab="tab" :table="table" :version="overview.version" :is-small="totals.isSmall" />
      </div>
      <TermBrowser
        v-if="browsed"
        :key="browsed.name"
        :tab="tab"
        :keyspace="subject.keyspace"
        :index="browsed"
        :version="overview.version"
        :is-small="totals.isSmall"
        @close="browse(undefined)"
      />
    </div>
  </div>
</template>

<style scoped>
.outcome {
  font-size: 12px;
}
.chore {
  flex: 0 1 380px;
  min-width: 0;
}
.panes {
  display: flex;
  flex: 1;
  min-height: 0;
}
.sections {
  flex: 1;
  min-width: 0;
  padding: 10px 16px 0;
  overflow: auto;
}
</style>
