<script setup lang="ts">
import { NButton } from 'naive-ui'
import { formatCost, type Plan, type PlanChoice } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'

defineProps<{ plan: Plan; chosen: PlanChoice; busy: boolean }>()
defineEmits<{ run: [id: string] }>()
</script>

<template>
  <section class="choices" aria-label="Plans considered">
    <div class="bar heading">
      <h2 class="section-title spacer">Plans considered</h2>
      <span class="muted cost" title="In the planner's units, of which one is about a microsecond">Cost</span>
    </div>
    <div
      v-for="{ id, summary, cost } in [chosen, ...plan.rejected]"
      :key="id"
      class="choice"
      role="group"
      :aria-label="summary"
    >
      <span :title="id">
        {{ printable(summary) }}
        <span v-if="id === plan.cluster.plan" class="chip">Cassandra's</span>
      </span>
      <span class="figure">{{ formatCost(cost) }}</span>
      <span v-if="id === chosen.id" class="chip accent">{{ plan.forced ? 'forced' : 'chosen' }}</span>
      <NButton v-else size="tiny" :disabled="busy" title="Run this plan, and compare" @click="$emit('run', id)"
        >Run</NButton
      >
    </div>
    <p v-if="plan.rejected.length === 0" class="muted">There is no other way to find these rows.</p>
  </section>
</template>

<style scoped>
.choices {
  padding: 0 12px 10px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}
.heading {
  height: 30px;
  padding: 0 64px 0 0;
}
.choice {
  display: grid;
  grid-template-columns: 1fr auto 56px;
  align-items: baseline;
  gap: 8px;
  padding-bottom: 4px;
}
</style>
