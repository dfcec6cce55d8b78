<script setup lang="ts">
import { ArrowsMaximize, ArrowsMinimize, FileImport, X } from '@vicons/tabler'
import { NButton, NIcon } from 'naive-ui'
import { computed, useTemplateRef, watch } from 'vue'
import type { TextPosition } from '../../src-engine/errors'
import { EmptyState, IconButton, MOD_KEY, NoticeBox, SegmentedChoice, TaskProgress, useCommands } from '../common'
import type { Draft } from '../schema'
import AlternativesView from './AlternativesView.vue'
import ComparisonView from './ComparisonView.vue'
import './explain.css'
import ExportMenu from './ExportMenu.vue'
import type { DeskView, PlanDesk } from './plan-desk'
import PlanPicker from './PlanPicker.vue'
import PlanView from './PlanView.vue'
import { usePlanActions } from './use-plan-actions'

const VIEWS: Record<DeskView, string> = { plan: 'Plan', compare: 'Compare', alternatives: 'Alternatives' }

/** `plans` is read once, so give the screen a key. `canExplain` says whether the editor holds anything. */
const props = defineProps<{ plans: PlanDesk; canExplain: boolean }>()
defineEmits<{ explain: []; reveal: [position: TextPosition]; draft: [draft: Draft] }>()
const enlarged = defineModel<boolean>('enlarged')

const desk = props.plans
const actions = usePlanActions(desk)
const body = useTemplateRef('body')
const chooser = useTemplateRef('chooser')
const busy = computed(() => desk.task !== undefined)

function openFile({ target }: Event): void {
  const input = target as HTMLInputElement
  const file = input.files?.[0]
  if (file) void desk.open(file)
  input.value = ''
}

/** The button that started a task is disabled or gone by its end, and would leave the keyboard nowhere. */
function keepFocus(): void {
  if (!busy.value && document.activeElement === document.body) body.value?.focus()
}

useCommands([
  ...Object.entries(VIEWS).map(([view, label]) => ({
    title: `Plans: ${label}`,
    enabled: (): boolean => desk.shown !== undefined && desk.view !== view,
    run: (): unknown => (desk.view = view as DeskView),
  })),
  { title: 'Open a plan…', enabled: (): boolean => !busy.value, run: (): unknown => chooser.value?.click() },
  { title: 'Hide or show the editor', run: (): unknown => (enlarged.value = !enlarged.value) },
])
watch(busy, keepFocus, { flush: 'post' })
watch([(): unknown => desk.shown, (): unknown => desk.view], () => body.value?.scrollTo(0, 0))
</script>

<template>
  <section class="column explain" aria-label="Explain" :aria-busy="busy">
    <input ref="chooser" type="file" accept=".json,application/json" hidden @change="openFile" />
    <div v-if="desk.shown" class="bar head">
      <SegmentedChoice v-model="desk.view" label="View" :choices="VIEWS" />
      <PlanPicker
        v-if="desk.entries.length > 1 && desk.view !== 'compare'"
        label="The plan to show"
        :entries="desk.entries"
        :chosen="desk.shown"
        @choose="desk.show($event)"
      />
      <span class="spacer" />
      <NButton
        size="tiny"
        quaternary
        :disabled="busy"
        title="Open a plan that was exported as JSON"
        @click="chooser?.click()"
      >
        <template #icon><NIcon :component="FileImport" :size="14" aria-hidden="true" /></template>
        Open a plan
      </NButton>
      <ExportMenu :entry="desk.shown" />
      <IconButton
        :icon="enlarged ? ArrowsMinimize : ArrowsMaximize"
        :label="enlarged ? 'Show the editor' : 'Hide the editor'"
        @click="enlarged = !enlarged"
      />
    </div>
    <NoticeBox v-if="desk.error" class="failure" :tone="desk.error.code === 'cancelled' ? 'note' : 'error'">
      {{ desk.error.message }}
      <template #actions>
        <NButton v-if="desk.error.position" size="tiny" @click="$emit('reveal', desk.error.position)">
          Go to line {{ desk.error.position.line }}
        </NButton>
        <IconButton :icon="X" label="Dismiss" @click="desk.error = undefined" />
      </template>
    </NoticeBox>

    <div ref="body" class="body" tabindex="-1">
      <EmptyState v-if="!desk.shown && !busy" title="See how a query runs, here and on a cluster">
        <kbd>{{ MOD_KEY }}+E</kbd> explains the statement at the cursor.<br />
        <kbd>{{ MOD_KEY }}+Shift+E</kbd> also runs a query, and measures each operator.
        <template #actions>
          <NButton v-if="canExplain" size="small" @click="$emit('explain')">Explain the statement</NButton>
          <NButton size="small" @click="chooser?.click()">Open a plan</NButton>
        </template>
      </EmptyState>
      <template v-if="desk.shown">
        <PlanView
          v-if="desk.view === 'plan'"
          :key="desk.shown.number"
          :entry="desk.shown"
          :actions="actions"
          :busy="busy"
          @draft="$emit('draft', $event)"
        />
        <ComparisonView
          v-else-if="desk.view === 'compare' && desk.baseline"
          :entries="desk.entries"
          :before="desk.baseline"
          :after="desk.shown"
          @before="desk.baseline = $event"
          @after="desk.shown = $event"
          @draft="$emit('draft', $event)"
        />
        <EmptyState v-else-if="desk.view === 'compare'" title="Comparing takes a second plan">
          Apply a fix, run a rejected plan, or change the query and explain it again in this tab.
          <template #actions>
            <NButton size="small" @click="desk.view = 'plan'">Back to the plan</NButton>
            <NButton size="small" :disabled="busy" @click="chooser?.click()">Open a plan to compare</NButton>
          </template>
        </EmptyState>
        <AlternativesView
          v-else
          :key="desk.shown.number"
          :desk="desk"
          :entry="desk.shown"
          :actions="actions"
          @back="desk.view = 'plan'"
        />
      </template>
    </div>

    <div v-if="desk.task" class="bar foot">
      <TaskProgress :task="desk.task" />
      <NButton size="small" type="error" ghost title="Esc" @click="desk.task.cancel()">Cancel</NButton>
    </div>
  </section>
</template>

<style scoped>
.explain {
  position: relative;
}
.head {
  height: 32px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
}
.failure {
  max-height: 40%;
  overflow: auto;
  white-space: pre-line;
}
.body {
  container-type: inline-size;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  overflow: auto;
  outline: none;
}
.foot {
  position: absolute;
  right: 20px;
  bottom: 12px;
  gap: 16px;
  width: min(520px, 90%);
  padding: 10px 14px;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--panel);
  box-shadow: 0 4px 16px rgb(0 0 0 / 18%);
  /* A quick task ends before this shows. */
  animation: appear 0.15s 0.15s backwards;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
