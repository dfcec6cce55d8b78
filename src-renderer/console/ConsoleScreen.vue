<script setup lang="ts">
import { computed, nextTick, onActivated, ref, useTemplateRef, watch } from 'vue'
import type { TextPosition } from '../../src-engine/errors'
import type { Schema } from '../../src-engine/schema'
import { EmptyState, MOD_KEY, SplitPanes, useCommands, useCommandsStore, useSessionStore } from '../common'
import { ExplainScreen } from '../explain'
import { LibraryPanel, SaveQueryDialog } from '../history'
import { RunResults } from '../results'
import { NextSteps } from '../schema'
import type { ScreenProps } from '../workspace'
import BindPanel from './bind/BindPanel.vue'
import type { ScriptMarker } from './bind/markers'
import { useMarkers } from './bind/use-markers'
import { isEdited, workOf } from './console-tab'
import ConsoleToolbar from './ConsoleToolbar.vue'
import { CqlEditor } from './editor'
import { useScriptFile } from './files/use-script-file'
import { useTabsStore } from './tabs-store'
import { useRunning } from './use-running'

const props = defineProps<ScreenProps<'console'>>()

const session = useSessionStore()
const tabs = useTabsStore()
const commands = useCommandsStore()
const editor = useTemplateRef('editor')
const form = useTemplateRef('form')
const naming = ref(false)
const selecting = ref(false)
const plansEnlarged = ref(false)

const query = tabs.consoleOf(props.tab)
const plansOpen = computed({
  get: (): boolean => query.pane === 'plans',
  set: (open: boolean): void => void (query.pane = open ? 'plans' : 'results'),
})
const share = computed(() => (plansOpen.value ? 'editorShareOverPlans' : 'editorShare'))

const historyOpen = computed({
  get: (): boolean => tabs.library !== undefined,
  set: (open: boolean): void => void (tabs.library = open ? 'history' : undefined),
})
const { markers, preview, edit, learn } = useMarkers(query, () => editor.value?.part)
const files = useScriptFile(props.tab, query)
const running = useRunning(props.tab, query, { schema: (): Schema => props.connection.schema, askFor })

async function askFor(key: string, needed: readonly ScriptMarker[]): Promise<void> {
  learn(needed)
  plansEnlarged.value = false
  await nextTick()
  await form.value?.focus(key)
}

/** The keyboard goes back to the editor, unless it is among the values. */
function refocus(): void {
  if (!form.value?.$el.contains(document.activeElement)) editor.value?.focus()
}

function run(what: 'statement' | 'script'): Promise<void> {
  refocus()
  return running.run(what === 'script' ? { from: 0, to: query.text.length } : editor.value?.part)
}

async function explain(analyze: boolean): Promise<void> {
  refocus()
  if (props.connection.capabilities.explain) await running.explain(editor.value?.part, analyze)
}

function onSaved(name: string, text: string): void {
  tabs.noteSaved(props.tab, name, text)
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
  { id: 'console.run', run: (): unknown => run('statement') },
  { id: 'console.run-script', run: (): unknown => run('script') },
  { id: 'console.explain', run: (): unknown => explain(false) },
  { id: 'console.analyze', run: (): unknown => explain(true) },
  { id: 'console.plans', run: (): unknown => (plansOpen.value = !plansOpen.value) },
  { id: 'console.history', run: (): unknown => (historyOpen.value = !historyOpen.value) },
  { id: 'file.save', run: files.save },
  { id: 'file.save-as', run: files.saveAs },
  { title: 'Reload the file', enabled: (): boolean => query.file !== undefined, run: files.reload },
  {
    title: 'Save as a named query…',
    enabled: (): boolean => query.text !== '',
    run: (): unknown => (naming.value = true),
  },
  { title: 'Saved queries', run: (): unknown => (tabs.library = 'saved') },
  {
    title: 'Go to the bind values',
    enabled: (): boolean => markers.value.length > 0,
    run: (): unknown => form.value?.focus(),
  },
  {
    title: 'Cancel',
    keys: 'Escape',
    enabled: (): boolean => props.connection.capabilities.cancel && (query.plans.task ?? query.run) !== undefined,
    run: (): unknown => (query.plans.task ?? query.run)?.cancel(),
  },
])

watch(plansOpen, () => (plansEnlarged.value = false))
watch([historyOpen, naming], ([open, named]) => open || named || editor.value?.focus(), { flush: 'post' })
onActivated(() => editor.value?.focus())
</script>

<template>
  <div class="column">
    <ConsoleToolbar
      v-model:keyspace="query.keyspace"
      v-model:history-open="historyOpen"
      v-model:plans-open="plansOpen"
      :connection="connection"
      :busy="workOf(query) !== undefined"
      :running="query.run?.running ?? false"
      :empty="query.text === ''"
      :selecting="selecting"
      :path="query.file?.path"
      :edited="isEdited(query)"
      @run="commands.run('console.run')"
      @run-script="commands.run('console.run-script')"
      @explain="commands.run($event ? 'console.analyze' : 'console.explain')"
      @cancel="query.run?.cancel()"
      @open="commands.run('file.open')"
      @save="commands.run('file.save')"
      @save-query="naming = true"
    />
    <div class="row">
      <div class="column spacer">
        <SplitPanes
          stacked
          :size="session.preferences[share]"
          :only-second="plansEnlarged"
          :min="0.1"
          :max="0.8"
          label="Height of the editor"
          @resize="session.prefer({ [share]: $event })"
        >
          <template #first>
            <div class="row">
              <CqlEditor
                ref="editor"
                :text="query.text"
                :schema="connection.schema"
                :keyspace="query.keyspace"
                @edit="edit"
                @move="onMove"
                @markers="markers = $event"
              />
              <BindPanel
                v-if="markers.length > 0"
                ref="form"
                v-model="query.values"
                :markers="markers"
                :preview="preview"
                @run="commands.run('console.run')"
                @leave="editor?.focus()"
              />
            </div>
          </template>
          <template #second>
            <ExplainScreen
              v-if="plansOpen"
              v-model:enlarged="plansEnlarged"
              :plans="query.plans"
              :can-explain="query.text.trim() !== ''"
              @explain="commands.run('console.explain')"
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
      <LibraryPanel
        v-if="tabs.library"
        v-model="tabs.library"
        :name="connection.name"
        :revision="tabs.libraryRevision"
        :can-save="query.text !== ''"
        @draft="tabs.openDraft"
        @save="naming = true"
        @close="historyOpen = false"
      />
    </div>
    <SaveQueryDialog
      v-if="naming"
      :suggestion="query.savedName ?? ''"
      :text="query.text"
      :keyspace="query.keyspace"
      @saved="onSaved"
      @close="naming = false"
    />
  </div>
</template>

<style scoped>
.row {
  display: flex;
  flex: 1;
  min-height: 0;
  height: 100%;
}
</style>
