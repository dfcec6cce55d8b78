<script setup lang="ts">
import { computed, nextTick, onActivated, ref, useTemplateRef, watch } from 'vue'
import type { TextPosition } from '../../src-engine/errors'
import { EmptyState, MOD_KEY, SplitPanes, useCommands, useSessionStore } from '../common'
import { ExplainScreen } from '../explain'
import { HistoryPanel } from '../history'
import { RunResults } from '../results'
import { NextSteps } from '../schema'
import type { ScreenProps } from '../workspace'
import ConsoleToolbar from './ConsoleToolbar.vue'
import { CqlEditor } from './editor'
import { useTabsStore, workOf } from './tabs-store'

const props = defineProps<ScreenProps<'console'>>()

const session = useSessionStore()
const tabs = useTabsStore()
const editor = useTemplateRef('editor')
const selecting = ref(false)
const plansEnlarged = ref(false)

const query = tabs.consoleOf(props.tab)
const plansOpen = computed({
  get: (): boolean => query.pane === 'plans',
  set: (open: boolean): void => void (query.pane = open ? 'plans' : 'results'),
})
const share = computed(() => (plansOpen.value ? 'editorShareOverPlans' : 'editorShare'))

function run(what: 'statement' | 'script'): void {
  if (!editor.value) return
  void tabs.execute(query, what === 'script' ? query.text : editor.value.textToRun())
  editor.value.focus()
}

function explain(analyze: boolean): void {
  const cql = editor.value?.textToRun() ?? ''
  if (cql.trim() === '' || !props.connection.capabilities.explain) return
  tabs.explain(query, cql, analyze)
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

useCommands([
  { id: 'console.run', run: (): void => run('statement') },
  { id: 'console.run-script', run: (): void => run('script') },
  { id: 'console.explain', run: (): void => explain(false) },
  { id: 'console.analyze', run: (): void => explain(true) },
  { id: 'console.plans', run: (): unknown => (plansOpen.value = !plansOpen.value) },
  { id: 'console.history', run: (): unknown => (tabs.historyOpen = !tabs.historyOpen) },
  {
    title: 'Cancel',
    keys: 'Escape',
    enabled: (): boolean => props.connection.capabilities.cancel && (query.plans.task ?? query.run) !== undefined,
    run: (): unknown => (query.plans.task ?? query.run)?.cancel(),
  },
])

watch(plansOpen, () => (plansEnlarged.value = false))
watch(
  () => tabs.historyOpen,
  (open: boolean) => open || editor.value?.focus(),
)
onActivated(() => editor.value?.focus())
</script>

<template>
  <div class="console">
    <div class="column spacer">
      <ConsoleToolbar
        v-model:keyspace="query.keyspace"
        v-model:history-open="tabs.historyOpen"
        v-model:plans-open="plansOpen"
        :connection="connection"
        :busy="workOf(query) !== undefined"
        :running="query.run?.running ?? false"
        :empty="query.text === ''"
        :selecting="selecting"
        @run="run('statement')"
        @run-script="run('script')"
        @explain="explain"
        @cancel="query.run?.cancel()"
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
        <template #first><CqlEditor ref="editor" :tab="query" @edit="query.text = $event" @move="onMove" /></template>
        <template #second>
          <ExplainScreen
            v-if="plansOpen"
            v-model:enlarged="plansEnlarged"
            :plans="query.plans"
            :can-explain="query.text.trim() !== ''"
            @explain="explain(false)"
            @reveal="reveal"
            @draft="tabs.openDraft"
          />
          <section
            v-else
            class="column"
            aria-label="Results"
            :aria-busy="query.run?.running"
            :data-run="query.run?.task"
          >
            <RunResults
              v-if="query.run"
              :key="query.run.task"
              :run="query.run"
              :capabilities="connection.capabilities"
              @choose="query.run.chosen = $event"
              @reveal="reveal"
              @explain="tabs.explain(query, $event, false)"
              @show-plan="tabs.showPlan(query, $event)"
            />
            <EmptyState v-else title="Results appear here">
              <kbd>{{ MOD_KEY }}+Enter</kbd> runs the statement at the cursor.<br />
              <kbd>{{ MOD_KEY }}+Shift+Enter</kbd> runs the whole script.
              <template v-if="connection.capabilities.explain"
                ><br /><kbd>{{ MOD_KEY }}+E</kbd> explains the statement.</template
              >
              <template v-if="query.text === ''" #actions>
                <NextSteps :schema="connection.schema" />
              </template>
            </EmptyState>
          </section>
        </template>
      </SplitPanes>
    </div>
    <HistoryPanel
      v-if="tabs.historyOpen"
      :name="connection.name"
      :revision="tabs.runCount"
      @draft="tabs.openDraft"
      @close="tabs.historyOpen = false"
    />
  </div>
</template>

<style scoped>
.console {
  display: flex;
  height: 100%;
}
</style>
