<script setup lang="ts">
import { Check, ChevronDown, ChevronRight } from '@vicons/tabler'
import { NButton, NIcon } from 'naive-ui'
import { reactive } from 'vue'
import type { Finding, Fix } from '../../src-engine/plan'
import { cqlOfFix, printable, SEVERITY_NAMES } from '../../src-engine/plan/show'
import { CqlText } from '../common'

defineProps<{ findings: readonly Finding[]; busy: boolean }>()
defineEmits<{ apply: [fix: Fix] }>()

/** The most serious finding starts unfolded. A folded one still shows the start of its evidence. */
const unfolded = reactive(new Set([0]))

function toggle(place: number): void {
  if (!unfolded.delete(place)) unfolded.add(place)
}
</script>

<template>
  <section class="findings" aria-label="Findings">
    <p v-if="findings.length === 0" class="bar line muted">
      <NIcon :component="Check" :size="14" color="var(--success)" aria-hidden="true" />
      No findings: none of the known faults is in Cassandra's plan.
    </p>
    <article v-for="({ severity, title, evidence, fixes }, place) in findings" :key="place" :aria-label="title">
      <button type="button" class="plain-button bar line" :aria-expanded="unfolded.has(place)" @click="toggle(place)">
        <NIcon
          :component="unfolded.has(place) ? ChevronDown : ChevronRight"
          :size="14"
          class="muted arrow"
          aria-hidden="true"
        />
        <span class="chip" :class="severity">{{ SEVERITY_NAMES[severity] }}</span>
        <b class="title">{{ printable(title) }}</b>
        <span v-if="!unfolded.has(place)" class="clipped spacer muted" aria-hidden="true">{{
          printable(evidence)
        }}</span>
      </button>
      <div v-if="unfolded.has(place)" class="detail">
        <p>{{ printable(evidence) }}</p>
        <div v-for="(fix, order) in fixes" :key="order" class="fix" role="group" :aria-label="fix.title">
          <NButton
            size="tiny"
            :type="order === 0 && !fix.destructive ? 'primary' : 'default'"
            :disabled="busy"
            :title="fix.statements.length > 0 ? 'Run this, and explain the query again' : 'Explain this query instead'"
            @click="$emit('apply', fix)"
          >
            Apply
          </NButton>
          <span>{{ printable(fix.title) }}</span>
          <CqlText :statements="cqlOfFix(fix)" />
        </div>
      </div>
    </article>
  </section>
</template>

<style scoped>
.findings > * {
  border-bottom: 1px solid var(--border);
}
.line {
  width: 100%;
  min-height: 28px;
  padding: 0 12px 0 10px;
}
button.line:hover {
  background: var(--hover);
}
.arrow {
  flex: none;
}
.title {
  font-weight: 600;
  white-space: normal;
}
.detail {
  display: grid;
  gap: 4px;
  padding: 0 12px 8px 32px;
}
.fix {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) minmax(0, 2fr);
  align-items: baseline;
  gap: 10px;
  padding: 3px 8px 3px 3px;
  border-radius: 5px;
  background: var(--panel);
  font-size: 12px;
}
</style>
