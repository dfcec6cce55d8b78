<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { TextPosition } from '../../src-engine/errors'
import { countOf, type Plan } from '../../src-engine/plan'
import type { Capabilities } from '../../src-main/workbench/api'
import { EmptyState, NoticeBox, TaskProgress } from '../common'
import ResultView from './ResultView.vue'
import type { ScriptRun } from './script-run'
import StatementList from './StatementList.vue'

const props = defineProps<{ run: ScriptRun; capabilities: Capabilities }>()
const emit = defineEmits<{
  choose: [index: number]
  reveal: [position: TextPosition]
  explain: [cql: string]
  showPlan: [plan: Plan]
}>()

/** The user's choice, else the failure, else the last statement with rows, else the last. */
const shown = computed(() => {
  const { chosen, running, error, results } = props.run
  if (chosen !== undefined || running) return chosen
  if (error) return results.length
  const withRows = results.findLastIndex(({ rows }) => rows !== undefined)
  return withRows >= 0 ? withRows : results.length - 1
})
const result = computed(() => (shown.value === undefined ? undefined : props.run.results[shown.value]))

/** The query that failed for lack of ALLOW FILTERING, which can be explained even so. */
const refusedQuery = computed(() => {
  const { error, statements, results } = props.run
  const refused = props.capabilities.explain && error?.code === 'invalid' && error.message.includes('ALLOW FILTERING')
  return refused ? statements.at(results.length)?.text : undefined
})

function showPlan(): void {
  const plan = result.value?.step.result.plan
  if (plan) emit('showPlan', plan)
}

const aftermath = computed(() => {
  const { statements, results, error } = props.run
  // Only the engine's own verdict on a statement has a position. Without one, results may have been lost on the way.
  if (!error?.position && error?.code !== 'cancelled')
    return 'Statements without a result may or may not have taken effect.'
  const skipped = statements.length - results.length - 1
  const before = results.length > 0 ? `${countOf(results.length, 'statement')} before it ran, and stay in effect.` : ''
  const after = skipped > 0 ? `${countOf(skipped, 'statement')} after it did not run.` : ''
  return `${results.length === 1 ? before.replace('stay', 'stays') : before} ${after}`.trim()
})
</script>

<template>
  <div class="results">
    <StatementList v-if="run.statements.length > 1" :run="run" :shown="shown" @choose="$emit('choose', $event)" />
    <div class="column spacer">
      <ResultView v-if="result" :key="shown" :result="result" @show-plan="showPlan" />
      <TaskProgress v-else-if="run.running" :task="run" />
      <EmptyState v-else-if="run.error?.code === 'cancelled'" title="Cancelled">
        The statement was stopped. {{ aftermath }}
      </EmptyState>
      <div v-else-if="run.error" class="failure">
        <NoticeBox tone="error">
          <p class="message">{{ run.error.message }}</p>
          <template #actions>
            <NButton v-if="run.error.position" size="tiny" @click="$emit('reveal', run.error.position)">
              Go to line {{ run.error.position.line }}
            </NButton>
          </template>
        </NoticeBox>
        <p v-if="refusedQuery" class="offer">
          <NButton size="small" type="primary" @click="$emit('explain', refusedQuery)">Explain</NButton>
          See which condition is to blame, and which index or table would serve it.
        </p>
        <p class="muted">{{ aftermath }}</p>
      </div>
    </div>
  </div>
</template>

<style scoped>
.results {
  display: flex;
  height: 100%;
}
.failure {
  display: flex;
  flex-direction: column;
  gap: 10px;
  padding: 12px;
  overflow: auto;
}
.offer {
  display: flex;
  align-items: center;
  gap: 10px;
}
.message {
  white-space: pre-wrap;
}
</style>
