<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, toRef, watch } from 'vue'
import { listOf } from '../../src-engine/plan'
import {
  chooseFolder,
  EmptyState,
  MOD_KEY,
  NoticeBox,
  TaskProgress,
  useCommands,
  useConfirm,
  useSessionStore,
} from '../common'
import { useFolderDrop } from '../files'
import { api } from '../host'
import { useSavedState, useWork, type ScreenProps } from '../workspace'
import { agreedTabs, type LoadState } from './hand-over'
import LoadReport from './LoadReport.vue'
import { loadable, loadLabel, newForm, obstacleIn, requestOf, withPaths } from './source-form'
import SourcePlan from './SourcePlan.vue'
import SourceSettings from './SourceSettings.vue'
import { usePlan } from './use-plan'

const props = defineProps<ScreenProps<'cassandra-files'>>()
const session = useSessionStore()
const confirm = useConfirm()

const state = useSavedState<LoadState>(props.tab, () => ({ form: newForm() }))
const [form, report] = [toRef(state.value, 'form'), toRef(state.value, 'report')]
const { task: loading, error: loadError, run } = useWork(props.tab)
const {
  plan,
  task: looking,
  error: planError,
  ready,
  refresh,
} = usePlan(
  () => (report.value ? undefined : form.value),
  (id, request) => api.ask(id, 'previewSSTables', request),
)

const task = computed(() => loading.value ?? looking.value)
const error = computed(() => loadError.value ?? planError.value)
const canLoad = computed(() => ready.value && !loading.value)

function add(path: string | undefined): void {
  if (path === undefined || loading.value) return
  form.value = report.value ? newForm(path) : withPaths(form.value, [...form.value.paths, path])
  report.value = undefined
}

async function load(): Promise<void> {
  if (!plan.value) return
  const merged = loadable(plan.value).flatMap(({ exists, into, name }) => (exists ? `${into}.${name}` : []))
  const question = {
    title: 'Merge into tables that exist?',
    content: `In ${listOf(merged)}, the later write of each cell wins, and the files' tombstones delete older rows. This cannot be undone.`,
    yes: 'Merge the rows',
    destructive: true,
  }
  if (merged.length > 0 && !(await confirm(question))) return
  const outcome = await run((running) => running.ask('importSSTables', requestOf(form.value), 'Loading…'))
  if (!outcome) return
  const { tables, cancelled, plan: used } = outcome
  if (used.problems.length > 0) await refresh()
  else report.value = { tables, cancelled, warnings: used.warnings }
}

watch([plan, planError], () => agreedTabs.delete(props.tab) && ready.value && load())
useFolderDrop(add)
useCommands([
  { title: "Load Cassandra's tables", keys: 'CmdOrCtrl+Enter', enabled: (): boolean => canLoad.value, run: load },
])
</script>

<template>
  <section class="column job" aria-label="Cassandra's files" :aria-busy="task !== undefined">
    <div class="bar screen-bar">
      <strong>Load Cassandra's files into {{ connection.name }}</strong>
      <span class="clipped muted">With write times, TTLs and tombstones. The files are only read.</span>
    </div>
    <div v-if="report" class="body" role="region" aria-label="Report" tabindex="0"><LoadReport :report="report" /></div>
    <EmptyState v-else-if="form.paths.length === 0" title="Drop a folder of Cassandra's here">
      A node's data directory, a keyspace, a table or a snapshot, from Cassandra 4 or 5. You will see its tables before
      anything is stored.
      <template #actions>
        <NButton type="primary" size="small" @click="chooseFolder('cassandra').then(add, session.report)">
          Choose a folder…
        </NButton>
      </template>
    </EmptyState>
    <div v-else class="parts">
      <SourceSettings v-model="form" :plan="plan" :disabled="loading !== undefined" />
      <div class="body" role="region" aria-label="Preview" tabindex="0">
        <NoticeBox v-if="error?.code === 'cancelled'" tone="note">Cancelled.</NoticeBox>
        <NoticeBox v-else-if="error" tone="error">{{ error.message }}</NoticeBox>
        <SourcePlan v-if="plan" v-model="form" :plan="plan" :disabled="loading !== undefined" />
      </div>
    </div>
    <div v-if="report" class="bar foot">
      <span class="spacer" />
      <NButton size="small" @click="report = undefined">Back to the preview</NButton>
      <NButton size="small" @click="((form = newForm()), (report = undefined))">Load other files</NButton>
    </div>
    <div v-else-if="form.paths.length > 0" class="bar foot">
      <TaskProgress v-if="task" :task="task" />
      <span v-else class="spacer clipped muted">
        {{ plan && (obstacleIn(plan) ?? 'Each table is loaded whole or not at all.') }}
      </span>
      <NButton v-if="task" size="small" :disabled="task.cancelling" @click="task.cancel()">Cancel</NButton>
      <NButton v-else size="small" @click="((loadError = undefined), refresh())">Read again</NButton>
      <NButton size="small" type="primary" :title="`${MOD_KEY}+Enter`" :disabled="!canLoad" @click="load">
        {{ loadLabel(plan) }}
      </NButton>
    </div>
  </section>
</template>
