<script setup lang="ts">
import { planTitle, printable } from '../../src-engine/plan/show'
import type { PlanEntry } from './plan-desk'

const props = defineProps<{ label: string; entries: readonly PlanEntry[]; chosen: PlanEntry }>()
const emit = defineEmits<{ choose: [entry: PlanEntry] }>()

function describe({ number, plan, file }: PlanEntry): string {
  return printable(`${number}. ${file === undefined ? '' : `${file}: `}${planTitle(plan)}`.slice(0, 120))
}

function choose({ target }: Event): void {
  emit('choose', props.entries[(target as HTMLSelectElement).selectedIndex])
}
</script>

<template>
  <select class="field" :aria-label="label" :title="label" @change="choose">
    <option v-for="entry in entries" :key="entry.number" :selected="entry === chosen">{{ describe(entry) }}</option>
  </select>
</template>

<style scoped>
select {
  min-width: 80px;
  max-width: 300px;
  height: 22px;
  padding: 0 2px;
  color: var(--text);
  font: 12px var(--sans);
  text-overflow: ellipsis;
}
</style>
