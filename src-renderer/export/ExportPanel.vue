<script lang="ts">
import { reactive } from 'vue'
import type { ExportForm } from './export-job'

/** The last choices, for the next export. */
const form = reactive<ExportForm>({ format: 'csv', guard: true, byteOrderMark: false, table: '' })
</script>

<script setup lang="ts">
import { CircleCheck } from '@vicons/tabler'
import { NButton, NIcon } from 'naive-ui'
import { nextTick, onUnmounted, shallowRef, useTemplateRef, watch } from 'vue'
import { toErrorData, type ErrorData } from '../../src-engine/errors'
import { countOf } from '../../src-engine/plan'
import type { ExportOutcome } from '../../src-engine/query/calls/export-api'
import { chooseFile, CqlText, formatBytes, formatDuration, NoticeBox, Task, TaskProgress } from '../common'
import { useCopy, useSessionStore } from '../common'
import { useWorkspaceStore } from '../workspace'
import { exportRequest, extensionFault, fileRequest, type ExportSource } from './export-job'
import ExportOptions from './ExportOptions.vue'

const props = defineProps<{ source: ExportSource }>()
const emit = defineEmits<{ close: [] }>()

const session = useSessionStore()
const workspace = useWorkspaceStore()
const copy = useCopy()
const root = useTemplateRef<HTMLElement>('root')
const task = shallowRef<Task>()
const failure = shallowRef<ErrorData>()
const outcome = shallowRef<ExportOutcome & { readonly milliseconds: number }>()

form.table = props.source.name
watch(
  () => session.connection?.location,
  () => emit('close'),
)
// It counts as the work of the tab behind the dialog, so that the status bar shows it and quitting asks first.
watch(task, (running, _, onCleanup) => running && workspace.active && onCleanup(workspace.active.track(running)))
onUnmounted(() => task.value?.cancel())

async function start(): Promise<void> {
  try {
    const path = await chooseFile(fileRequest(props.source, form.format))
    if (path === undefined) return
    const message = extensionFault(path, form.format)
    failure.value = message === undefined ? undefined : { code: 'invalid', message }
    if (failure.value) return
    const running = (task.value = Task.start())
    void focusMainButton()
    const written = await running.ask('exportRows', exportRequest(props.source, form, path), 'Exporting…')
    outcome.value = { ...written, milliseconds: performance.now() - running.startedAt }
  } catch (error) {
    failure.value = toErrorData(error)
  } finally {
    task.value = undefined
    await focusMainButton()
  }
}

/** The button that had the focus is gone after each step. */
async function focusMainButton(): Promise<void> {
  await nextTick()
  root.value?.querySelector<HTMLElement>('footer button:last-child')?.focus()
}

function leave(): void {
  if (task.value) task.value.cancel()
  else emit('close')
}
</script>

<template>
  <form ref="root" class="export" tabindex="-1" @submit.prevent="start" @keydown.esc.stop="leave">
    <template v-if="outcome">
      <div class="outcome" role="status">
        <NIcon :component="CircleCheck" :size="20" class="done" aria-hidden="true" />
        <div>
          <strong>{{ countOf(outcome.rows, 'row') }} exported</strong>
          <span class="muted"> · {{ formatBytes(outcome.bytes) }} · {{ formatDuration(outcome.milliseconds) }}</span>
          <code>{{ outcome.path }}</code>
        </div>
      </div>
      <NoticeBox v-for="warning in outcome.warnings" :key="warning" tone="note">{{ warning }}</NoticeBox>
      <footer>
        <NButton @click="copy(outcome.path, 'the path')">Copy the path</NButton>
        <NButton type="primary" @click="leave">Done</NButton>
      </footer>
    </template>

    <template v-else>
      <ExportOptions :model-value="form" :disabled="task !== undefined" />
      <section aria-labelledby="export-query">
        <h2 id="export-query" class="section-title">Every row of</h2>
        <CqlText :statements="[source.cql]" class="cql-block" tabindex="0" />
      </section>
      <NoticeBox v-if="failure?.code === 'cancelled'" tone="note">
        The export was cancelled. No file was changed.
      </NoticeBox>
      <NoticeBox v-else-if="failure" tone="error">{{ failure.message }}</NoticeBox>
      <footer v-if="task">
        <TaskProgress :task="task" />
        <NButton @click="leave">Stop</NButton>
      </footer>
      <footer v-else>
        <NButton @click="leave">Cancel</NButton>
        <NButton type="primary" attr-type="submit">Export…</NButton>
      </footer>
    </template>
  </form>
</template>

<style scoped>
.export {
  display: flex;
  flex-direction: column;
  gap: 10px;
  margin-bottom: -8px;
  padding-top: 4px;
  outline: 0;
  font-size: 13px;
  line-height: 1.45;
}
.cql-block {
  max-height: 120px;
  margin-top: 4px;
  overflow: auto;
}
.outcome {
  display: flex;
  gap: 8px;
}
.outcome code {
  display: block;
  margin-top: 2px;
}
.done {
  flex: none;
  color: var(--success);
}
footer {
  display: flex;
  align-items: center;
  justify-content: flex-end;
  gap: 8px;
  height: 34px;
}
footer .progress {
  flex: 1;
  margin: 0 8px 0 0;
}
</style>
