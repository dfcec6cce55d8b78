<script setup lang="ts">
import { computed } from 'vue'
import { formatMilliseconds } from '../../src-engine/plan'
import { comparePlans, operatorTime, printable, rowsText, SEVERITY_NAMES, type Pair } from '../../src-engine/plan/show'
import { NoticeBox } from '../common'
import type { Draft } from '../schema'
import OperatorLabel from './OperatorLabel.vue'
import type { PlanEntry } from './plan-desk'
import PlanPicker from './PlanPicker.vue'
import StatementLine from './StatementLine.vue'

const SIDES = ['before', 'after'] as const
const OPERATOR_MARKS: Record<Pair<unknown>['mark'], string> = {
  same: '',
  changed: 'Changed',
  removed: 'Removed',
  added: 'Added',
}
const FINDING_MARKS: Record<Pair<unknown>['mark'], string> = {
  same: 'Remains',
  changed: 'Changed',
  removed: 'Gone',
  added: 'New',
}

const props = defineProps<{ entries: readonly PlanEntry[]; before: PlanEntry; after: PlanEntry }>()
defineEmits<{ before: [entry: PlanEntry]; after: [entry: PlanEntry]; draft: [draft: Draft] }>()

const comparison = computed(() => comparePlans(props.before.plan, props.after.plan))
const totals = computed(() => ({
  before: operatorTime(props.before.plan.root),
  after: operatorTime(props.after.plan.root),
}))
const factGroups = computed(() => [
  { title: 'On a cluster, by the model', facts: comparison.value.cluster },
  { title: "Sibyl's plan", facts: comparison.value.own },
])
</script>

<template>
  <template v-if="after.applied">
    <NoticeBox tone="note">Applied before plan {{ after.number }}: {{ printable(after.applied.title) }}.</NoticeBox>
    <NoticeBox v-for="text in after.applied.warnings" :key="text" tone="warning">{{ printable(text) }}</NoticeBox>
  </template>
  <table class="comparison" aria-label="Comparison">
    <thead>
      <tr>
        <td class="labels" />
        <th>
          <div class="bar side">
            Before
            <PlanPicker label="The plan before" :entries="entries" :chosen="before" @choose="$emit('before', $event)" />
          </div>
        </th>
        <th>
          <div class="bar side">
            After
            <PlanPicker label="The plan after" :entries="entries" :chosen="after" @choose="$emit('after', $event)" />
          </div>
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-if="comparison.statement.changed" class="changed">
        <th scope="row">Statement</th>
        <td v-for="side in SIDES" :key="side">
          <StatementLine :entry="props[side]" @draft="$emit('draft', $event)" />
        </td>
      </tr>
      <tr v-else>
        <th scope="row">Statement</th>
        <td colspan="2"><StatementLine :entry="after" @draft="$emit('draft', $event)" /></td>
      </tr>
    </tbody>
    <tbody v-if="comparison.findings.length > 0" aria-label="Findings">
      <tr>
        <th colspan="3" class="section-title">Findings</th>
      </tr>
      <tr v-for="(pair, place) in comparison.findings" :key="place" :class="{ changed: pair.mark !== 'same' }">
        <th scope="row">{{ FINDING_MARKS[pair.mark] }}</th>
        <td v-for="(finding, side) in [pair.before, pair.after]" :key="side" :title="finding?.evidence">
          <template v-if="finding">
            <span class="chip" :class="finding.severity">{{ SEVERITY_NAMES[finding.severity] }}</span>
            {{ printable(finding.title) }}
          </template>
          <span v-else-if="pair.mark === 'removed'" class="chip better">gone</span>
        </td>
      </tr>
    </tbody>
    <tbody v-for="{ title, facts } in factGroups" :key="title" :aria-label="title">
      <tr>
        <th colspan="3" class="section-title">{{ title }}</th>
      </tr>
      <tr v-for="fact in facts" :key="fact.label" :class="{ changed: fact.changed }">
        <th scope="row">{{ fact.label }}</th>
        <td>{{ printable(fact.before) || '–' }}</td>
        <td>
          {{ printable(fact.after) || '–' }}
          <span v-if="fact.trend" class="chip" :class="fact.trend.better ? 'better' : 'worse'">{{
            fact.trend.text
          }}</span>
        </td>
      </tr>
    </tbody>
    <tbody aria-label="Operators">
      <tr>
        <th colspan="3" class="section-title">Operators</th>
      </tr>
      <tr v-for="(pair, place) in comparison.operators" :key="place" :class="{ changed: pair.mark !== 'same' }">
        <th scope="row">{{ OPERATOR_MARKS[pair.mark] }}</th>
        <td v-for="side in SIDES" :key="side">
          <div v-if="pair[side]" :style="{ marginLeft: `${12 * Math.min(pair[side].depth, 12)}px` }">
            <OperatorLabel :node="pair[side].node" :total="totals[side]" />
            <p class="muted">
              {{ rowsText(pair[side].node) }}
              <template v-if="pair[side].node.actual"
                >· {{ formatMilliseconds(pair[side].node.actual.milliseconds) }}</template
              >
            </p>
          </div>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.comparison {
  table-layout: fixed;
}
.comparison :is(th, td) {
  padding: 3px 12px;
  vertical-align: baseline;
}
.labels {
  width: 150px;
}
.side {
  padding: 1px 0;
}
thead {
  position: sticky;
  z-index: 1;
  top: 0;
  background: var(--surface);
}
.comparison :is(td + td, th + td, thead th) {
  border-left: 1px solid var(--border);
}
.comparison .section-title {
  background: var(--panel);
  font-weight: 600;
}
.changed {
  background: var(--current);
}
.comparison .changed > th {
  box-shadow: inset 3px 0 var(--accent);
  color: var(--text);
  font-weight: 600;
}
td > .chip:is(.better, .worse) {
  margin-left: 4px;
}
</style>
