<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { printQualifiedName } from '../../src-engine/cql'
import { countOf } from '../../src-engine/plan'
import { FILE_FORMATS } from '../../src-engine/types'
import { chooseFile, EmptyState, formatBytes, NoticeBox, TaskProgress, useCommands, useConfirm } from '../common'
import { useWorkspaceStore, type ScreenProps } from '../workspace'
import { withOptions, type ImportForm } from './import-form'
import ImportOutcome from './ImportOutcome.vue'
import ImportPreview from './ImportPreview.vue'
import ImportSettings from './ImportSettings.vue'
import { EXTENSIONS } from './reading-options'
import { useImport } from './use-import'

const props = defineProps<ScreenProps<'import'>>()
const workspace = useWorkspaceStore()
const confirm = useConfirm()
const importer = useImport(props.tab, () => props.connection.schema)
const { form, fileName, report, plan, current, problems, ready, failure, survey, work } = importer

const dragging = ref(false)
const task = computed(() => work.value ?? survey.value)

const chooser = useTemplateRef('chooser')
watch(chooser, (button) => (button?.$el as HTMLElement | undefined)?.focus())

const facts = computed(() => {
  if (!plan.value) return ''
  const { format, fileBytes, records, complete } = plan.value
  return [FILE_FORMATS[format].label, formatBytes(fileBytes), ...(complete ? [countOf(records, 'row')] : [])].join(
    ' · ',
  )
})

const status = computed(() => {
  if (!plan.value || failure.value) return ''
  if (problems.value.length + plan.value.questions.length > 0) return 'Settle what is marked above to go on.'
  if (!plan.value.complete) return `Only ${countOf(plan.value.records, 'row was', 'rows were')} read so far.`
  if (form.value.skipRejected) return 'Rows that do not fit will be left out, and listed.'
  return 'If any row does not fit, you will see it before anything changes.'
})

async function pick(): Promise<void> {
  const path = await chooseFile({ purpose: 'open', title: 'Import a file', extensions: EXTENSIONS })
  if (path !== undefined) importer.open(path)
}

function drag(event: DragEvent): void {
  dragging.value = !work.value && event.dataTransfer?.types.includes('Files') === true
  if (dragging.value) event.preventDefault()
}

function drop(event: DragEvent): void {
  dragging.value = false
  const file = event.dataTransfer?.files[0]
  if (!file) return
  event.preventDefault()
  event.stopPropagation()
  void importer.drop(file)
}

async function start(): Promise<void> {
  if (!plan.value) return
  const name = printQualifiedName({ keyspace: plan.value.keyspace, name: plan.value.table })
  const question = {
    title: `Import into ${name}?`,
    content: `Where ${name} has a row with the same key as one in ${fileName.value}, the file’s values replace its own.`,
    yes: 'Import the rows',
    destructive: true,
  }
  if (!plan.value.tableExists || (await confirm(question))) await importer.run()
}

function back({ options = {}, ...change }: Partial<ImportForm>): void {
  report.value = undefined
  form.value = withOptions({ ...form.value, ...change }, options)
  importer.reread()
}

/** The schema or the file may have changed under the report, and then the form must be seen again. */
async function retry(change: Partial<ImportForm>): Promise<void> {
  if (!ready.value) return back(change)
  form.value = { ...form.value, ...change }
  await importer.run()
}

useCommands([
  {
    title: 'Start the import',
    keys: 'CmdOrCtrl+Enter',
    enabled: (): boolean => ready.value && !report.value,
    run: start,
  },
  { title: 'Choose a file to import…', enabled: (): boolean => !work.value, run: pick },
])
</script>

<template>
  <div class="column import" :class="{ dragging }" @dragover="drag" @dragleave="dragging = false" @drop="drop">
    <NoticeBox v-if="failure" :tone="failure.cancelled ? 'note' : 'error'">{{ failure.message }}</NoticeBox>
    <ImportOutcome
      v-if="report && !work"
      :report="report"
      @back="back"
      @retry="retry"
      @another="importer.open(undefined)"
    />
    <EmptyState v-else-if="form.path === undefined" title="Drop a file here">
      CSV, TSV, JSON, JSON Lines or SQLite. You will see its columns, types and key before anything is stored.
      <template #actions>
        <NButton ref="chooser" type="primary" size="small" :disabled="!!work" @click="pick">Choose a file…</NButton>
        <NButton
          size="small"
          :disabled="!!work"
          @click="workspace.open({ screen: 'cassandra-files' }, { replace: tab })"
          >Cassandra's own files…</NButton
        >
      </template>
    </EmptyState>
    <fieldset v-else class="column form" :disabled="!!work" :aria-busy="!current">
      <div class="bar file">
        <h2 class="clipped" :title="form.path">{{ fileName }}</h2>
        <span class="muted">{{ facts }}</span>
        <span class="spacer" />
        <NButton size="tiny" :disabled="!!work" @click="importer.reread">Read it again</NButton>
        <NButton size="tiny" :disabled="!!work" @click="pick">Choose another file…</NButton>
      </div>
      <div class="panes">
        <ImportSettings v-model="form" :schema="connection.schema" :plan="plan" />
        <div class="column spacer">
          <ImportPreview v-if="plan" v-model="form" :plan="plan" :problems="problems" :schema="connection.schema" />
          <EmptyState v-else-if="failure" title="The file was not read">
            Change how it is read, or choose another file.
          </EmptyState>
        </div>
      </div>
    </fieldset>
    <div v-if="work || (form.path !== undefined && !report)" class="bar footer">
      <TaskProgress v-if="task" :task="task" />
      <span v-else class="muted clipped">{{ status }}</span>
      <span class="spacer" />
      <NButton v-if="task" size="small" :disabled="task.cancelling" @click="task.cancel()">Cancel</NButton>
      <NButton type="primary" size="small" :disabled="!ready" @click="start">
        {{ plan?.complete ? `Import ${countOf(plan.records, 'row')}` : 'Import' }}
      </NButton>
    </div>
  </div>
</template>

<style scoped>
.import {
  position: relative;
}
.dragging::after {
  content: '';
  position: absolute;
  z-index: 2;
  inset: 6px;
  border: 2px dashed var(--accent);
  border-radius: 8px;
  background: color-mix(in srgb, var(--accent) 8%, transparent);
  pointer-events: none;
}
.form {
  flex: 1;
  height: auto;
  margin: 0;
  padding: 0;
  border: 0;
}
.file {
  height: 36px;
  padding-left: 12px;
  border-bottom: 1px solid var(--border);
}
h2 {
  font-size: 13px;
}
.panes {
  display: flex;
  flex: 1;
  min-height: 0;
}
.footer {
  height: 44px;
  padding-left: 12px;
  border-top: 1px solid var(--border);
}
.footer .progress {
  margin: 0;
}

.import :deep(.field) {
  height: 24px;
  padding: 0 5px;
  text-overflow: ellipsis;
}
.import :deep(select.field) {
  padding: 0 1px;
}
.import :deep(input[type='checkbox']) {
  margin-block: 0;
  margin-left: 0;
}
:deep(.sheet) {
  border-spacing: 0;
  font-variant-numeric: tabular-nums;
}
:deep(:where(.sheet th, .sheet td)) {
  height: 28px;
  padding: 0 6px;
  overflow: hidden;
  border-bottom: 1px solid var(--border);
  font-weight: inherit;
  text-align: left;
  text-overflow: ellipsis;
  white-space: nowrap;
}
:deep(.sheet th:first-child) {
  padding-left: 10px;
}
:deep(.sheet thead th) {
  position: sticky;
  top: 0;
  background: var(--panel);
  font-size: 12px;
  font-weight: 600;
}
</style>
