<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, useTemplateRef, watch } from 'vue'
import { listOf } from '../../src-engine/plan'
import { findKeyspace } from '../../src-engine/schema'
import { lacksPassword, useClustersStore } from '../clusters'
import { EmptyState, MOD_KEY, NoticeBox, TaskProgress, useCommands, useSessionStore } from '../common'
import { useLeave, useSavedState, type ScreenProps } from '../workspace'
import { newForm, orderOf, tablesOf } from './copy-form'
import CopyOutcome from './CopyOutcome.vue'
import CopyPlan from './CopyPlan.vue'
import CopySettings from './CopySettings.vue'
import { useCopyJob } from './use-copy-job'

const WORDS = {
  pull: { verb: 'Pull', done: 'Pulled', place: 'the directory', at: 'in', title: 'Pull a keyspace into a directory' },
  push: { verb: 'Push', done: 'Pushed', place: 'the cluster', at: 'on', title: 'Push a keyspace to a cluster' },
}

const props = defineProps<ScreenProps<'pull' | 'push'>>()
const session = useSessionStore()
const clusters = useClustersStore()
const leave = useLeave()
const body = useTemplateRef('body')

const direction = props.tab.subject.screen
const words = WORDS[direction]
const keyspaces = computed(() => props.connection.schema.keyspaces.map(({ name }) => name).sort())
const form = useSavedState(props.tab, () => newForm(props.tab.subject.keyspace))
const tables = computed(() => tablesOf(findKeyspace(props.connection.schema, form.value.keyspace)))
const order = computed(() => orderOf(direction, form.value, tables.value))
const job = useCopyJob(props.tab, () => (typeof order.value === 'string' ? undefined : order.value))
const { preview, result, restart, typed, toConfirm, unconfirmed, task, isCopying, error } = job

const cluster = computed(() =>
  direction === 'push' ? clusters.saved.find(({ settings }) => settings.name === form.value.target) : undefined,
)
const obstacle = computed((): string | undefined => {
  if (typeof order.value === 'string') return order.value
  if (!preview.value) return undefined
  if (preview.value.conflicts.length > 0) return 'Resolve the conflicts first'
  if (cluster.value?.settings.readOnly) return 'The connection is read-only'
  return unconfirmed.value.length > 0 ? `Confirm ${listOf(unconfirmed.value)} by name` : undefined
})

/** Whether the user has saved the connection. */
async function editCluster(): Promise<boolean> {
  return (await clusters.ask({ saved: cluster.value, verb: 'Save' })) !== undefined
}

async function look(): Promise<void> {
  if (!cluster.value || !lacksPassword(cluster.value) || (await editCluster())) await job.look()
}

function setRestart(anew: boolean): Promise<void> {
  restart.value = anew
  return look()
}

function openTarget(): Promise<void> {
  const { target } = form.value
  return leave(() => (direction === 'pull' ? session.openDirectory(target, false) : clusters.open(target)))
}

/** The main button, which is one element throughout so that it keeps the focus. */
const advance = computed((): { title: string; run(): unknown } => {
  if (task.value) return { title: 'Cancel', run: () => task.value?.cancel() }
  if (result.value) return { title: `Open ${words.place}`, run: openTarget }
  if (!preview.value) return { title: 'Preview', run: look }
  return {
    title: preview.value.resumes && !restart.value ? `Resume the ${direction}` : words.verb,
    run: () => job.run(),
  }
})
const canAdvance = computed(() => task.value !== undefined || obstacle.value === undefined)

/** The second click of a double click must neither start a copy nor cancel one. */
function press({ detail }: MouseEvent): void {
  if (detail < 2) Promise.resolve(advance.value.run()).catch(session.report)
}

useCommands(() => [
  {
    title: advance.value.title,
    keys: task.value ? 'Escape' : 'CmdOrCtrl+Enter',
    enabled: (): boolean => canAdvance.value,
    run: advance.value.run,
  },
])
// A preview holds only for the settings that it was made with.
watch(
  () => JSON.stringify(cluster.value?.settings),
  () => (preview.value = undefined),
)
watch(task, () => document.activeElement?.matches('body, :disabled') && body.value?.focus(), { flush: 'post' })
</script>

<template>
  <section class="column job" :aria-label="words.verb" :aria-busy="task !== undefined">
    <div class="bar screen-bar">
      <strong>{{ words.title }}</strong>
      <span class="clipped muted">Schema and rows, with their TTLs and write times</span>
    </div>
    <div class="parts">
      <CopySettings
        v-model="form"
        :direction="direction"
        :keyspaces="keyspaces"
        :tables="tables"
        :disabled="task !== undefined"
      />
      <div ref="body" class="body" role="region" aria-label="Preview" tabindex="0">
        <NoticeBox v-if="error" :tone="error.code === 'cancelled' ? 'note' : 'error'">
          {{ error.code === 'cancelled' ? 'Cancelled. What was written stays.' : error.message }}
        </NoticeBox>
        <CopyOutcome
          v-if="result"
          :result="result"
          :verb="words.done"
          :busy="task !== undefined"
          @check="job.run()"
          @resend="job.run({ resend: true })"
        />
        <template v-else-if="preview">
          <NoticeBox v-if="cluster?.settings.readOnly" tone="note">
            The connection to {{ cluster.settings.name }} is read-only, so nothing can be pushed to it.
            <template #actions>
              <NButton size="tiny" @click="editCluster().then(look).catch(session.report)">Change that…</NButton>
            </template>
          </NoticeBox>
          <NoticeBox v-if="!isCopying && (preview.resumes || restart)" tone="note">
            An earlier {{ direction }} did not finish. This one
            {{ restart ? 'starts from the beginning' : 'goes on where it stopped' }}.
            <template #actions>
              <NButton size="tiny" @click="setRestart(!restart)">{{ restart ? 'Resume it' : 'Start again' }}</NButton>
            </template>
          </NoticeBox>
          <CopyPlan
            :preview="preview"
            :place="`${words.at} ${words.place}`"
            :to-confirm="toConfirm"
            :typed="typed"
            :locked="task !== undefined"
            @type="(table, text) => typed.set(table, text)"
          />
        </template>
        <EmptyState v-else-if="!task && !error" title="A preview comes first">
          It shows what would be created {{ words.at }} {{ words.place }}, which tables have rows there, and what does
          not carry over. {{ direction === 'pull' ? 'A pull never changes the cluster.' : 'It changes nothing.' }}
        </EmptyState>
      </div>
    </div>
    <div class="bar foot">
      <TaskProgress v-if="task" :task="task" />
      <span v-else class="spacer clipped muted" role="status" aria-label="Still needed">{{ obstacle }}</span>
      <NButton v-if="!task && (preview || result)" size="small" @click="look().catch(session.report)">
        Preview again
      </NButton>
      <NButton
        size="small"
        :type="task ? 'default' : 'primary'"
        :title="task ? 'Esc' : `${MOD_KEY}+Enter`"
        :disabled="!canAdvance"
        @click="press"
      >
        {{ advance.title }}
      </NButton>
    </div>
  </section>
</template>
