<script setup lang="ts">
import { NButton, useDialog } from 'naive-ui'
import { computed, nextTick, onMounted, onUnmounted, ref, useTemplateRef, watch } from 'vue'
import type { TextPosition } from '../../src-engine/errors'
import type { ConnectionState } from '../../src-main/workbench/api'
import { EmptyState, MOD_KEY, SplitPanes, useSessionStore } from '../common'
import { ExplainScreen } from '../explain'
import { HistoryPanel } from '../history'
import { RunResults } from '../results'
import { nextStep } from '../schema'
import ConsoleToolbar from './ConsoleToolbar.vue'
import { CqlEditor } from './editor'
import { useTabsStore, workOf, type ConsoleTab } from './tabs-store'
import TabStrip from './TabStrip.vue'

const props = defineProps<{ connection: ConnectionState }>()

const session = useSessionStore()
const tabs = useTabsStore()
const dialog = useDialog()
const editor = useTemplateRef('editor')
const selecting = ref(false)
const historyOpen = ref(false)
const plansEnlarged = ref(false)

const tab = computed(() => tabs.active)
const suggestion = computed(() => nextStep(props.connection.schema))
const plansOpen = computed({
  get: (): boolean => tab.value?.pane === 'plans',
  set: (open: boolean): void => void (tab.value && (tab.value.pane = open ? 'plans' : 'results')),
})
const share = computed(() => (plansOpen.value ? 'editorShareOverPlans' : 'editorShare'))

function run(what: 'statement' | 'script'): void {
  if (!tab.value || !editor.value) return
  void tabs.execute(tab.value, what === 'script' ? tab.value.text : editor.value.textToRun())
  editor.value.focus()
}

function explain(analyze: boolean): void {
  const cql = editor.value?.textToRun() ?? ''
  if (!tab.value || cql.trim() === '' || !props.connection.capabilities.explain) return
  tabs.explain(tab.value, cql, analyze)
  editor.value?.focus()
}

async function reveal(position: TextPosition): Promise<void> {
  plansEnlarged.value = false
  await nextTick()
  editor.value?.reveal(position)
}

function onMove(line: number, column: number, hasSelection: boolean): void {
  tabs.cursor = { line, column }
  selecting.value = hasSelection
}

function close(closed: ConsoleTab): void {
  if (!workOf(closed) && (closed.text.trim() === '' || closed.text === closed.keptText)) return tabs.close(closed)
  dialog.warning({
    title: `Close ${closed.title}?`,
    content: workOf(closed)
      ? 'This cancels what is running in the tab, and discards its text.'
      : 'This discards the text in the tab. What you have run stays in the history.',
    positiveText: 'Close the tab',
    negativeText: 'Keep it',
    onPositiveClick: () => tabs.close(closed),
  })
}

function onKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || document.querySelector('[role=dialog], .n-dropdown')) return
  const command = event.ctrlKey || event.metaKey
  if (command && event.key === 'Enter') run(event.shiftKey ? 'script' : 'statement')
  else if (command && event.shiftKey && event.key.toLowerCase() === 'h') historyOpen.value = !historyOpen.value
  else if (command && event.shiftKey && event.key.toLowerCase() === 'l') plansOpen.value = !plansOpen.value
  else if (command && !event.altKey && event.key.toLowerCase() === 'e') explain(event.shiftKey)
  else if (event.key === 'Escape' && props.connection.capabilities.cancel)
    (tab.value?.plans.task ?? tab.value?.run)?.cancel()
  else return
  event.preventDefault()
}

watch([tab, plansOpen], () => (plansEnlarged.value = false))
watch(tab, () => editor.value?.focus(), { flush: 'post' })
watch(historyOpen, (open: boolean) => open || editor.value?.focus())
onMounted(() => addEventListener('keydown', onKey))
onUnmounted(() => removeEventListener('keydown', onKey))
</script>

<template>
  <div v-if="tab" class="console">
    <main class="column spacer">
      <TabStrip @close="close" />
      <ConsoleToolbar
        v-model:keyspace="tab.keyspace"
        v-model:history-open="historyOpen"
        v-model:plans-open="plansOpen"
        :connection="connection"
        :busy="workOf(tab) !== undefined"
        :running="tab.run?.running ?? false"
        :empty="tab.text === ''"
        :selecting="selecting"
        @run="run('statement')"
        @run-script="run('script')"
        @explain="explain"
        @cancel="tab.run?.cancel()"
      />
      <SplitPanes
        stacked
        :size="session.preferences[share]"
        :only-second="plansEnlarged"
        :min="0.1"
        :max="0.8"
        label="Height of the editor"
        @resize="session.prefer({ [share]: $event })"
      >
        <template #first><CqlEditor ref="editor" :tab="tab" @edit="tab.text = $event" @move="onMove" /></template>
        <template #second>
          <ExplainScreen
            v-if="plansOpen"
            :key="tab.id"
            v-model:enlarged="plansEnlarged"
            :plans="tab.plans"
            :can-explain="tab.text.trim() !== ''"
            @explain="explain(false)"
            @reveal="reveal"
            @draft="tabs.openDraft"
          />
          <section v-else class="column" aria-label="Results" :aria-busy="tab.run?.running" :data-run="tab.run?.task">
            <RunResults
              v-if="tab.run"
              :key="tab.run.task"
              :run="tab.run"
              :capabilities="connection.capabilities"
              @choose="tab.run.chosen = $event"
              @reveal="reveal"
              @explain="tabs.explain(tab, $event, false)"
              @show-plan="tabs.showPlan(tab, $event)"
            />
            <EmptyState v-else title="Results appear here">
              <kbd>{{ MOD_KEY }}+Enter</kbd> runs the statement at the cursor.<br />
              <kbd>{{ MOD_KEY }}+Shift+Enter</kbd> runs the whole script.
              <template v-if="connection.capabilities.explain"
                ><br /><kbd>{{ MOD_KEY }}+E</kbd> explains the statement.</template
              >
              <template v-if="tab.text === ''" #actions>
                <NButton size="small" @click="tabs.openDraft(suggestion.draft)">{{ suggestion.label }}</NButton>
              </template>
            </EmptyState>
          </section>
        </template>
      </SplitPanes>
    </main>
    <HistoryPanel
      v-if="historyOpen"
      :name="connection.name"
      :revision="tabs.runCount"
      @draft="tabs.openDraft"
      @close="historyOpen = false"
    />
  </div>
</template>

<style scoped>
.console {
  display: flex;
  height: 100%;
}
</style>
