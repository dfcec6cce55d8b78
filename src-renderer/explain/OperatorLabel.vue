<script setup lang="ts">
import type { PlanNode } from '../../src-engine/plan'
import { badgesOf, printable } from '../../src-engine/plan/show'
import { INDEX_KIND_NAMES } from '../../src-engine/schema'

/** `total` is the time of all the plan's operators. */
defineProps<{ node: PlanNode; total: number }>()
</script>

<template>
  <div class="name">
    <span
      ><b>{{ node.operator }}</b> {{ printable(node.subject) }}</span
    >
    <span v-if="node.index" class="chip">{{ INDEX_KIND_NAMES[node.index.kind] }}</span>
    <span
      v-for="{ kind, label, reason } in badgesOf(node, total)"
      :key="kind"
      class="chip"
      :class="kind"
      :title="reason"
    >
      {{ label }}
    </span>
    <slot />
  </div>
  <div v-for="({ cql, terms }, place) in node.predicates" :key="place" class="predicate">
    <code>{{ printable(cql) }}</code>
    <span
      v-if="terms"
      class="muted terms"
      role="group"
      aria-label="Analyzed terms"
      title="What the analyzer made of the value"
    >
      {{ terms.length > 0 ? 'terms' : 'no terms are left' }}
      <code v-for="(term, order) in terms" :key="order" class="term">{{ printable(term) }}</code>
    </span>
  </div>
  <p v-if="node.note" class="muted">{{ printable(node.note) }}</p>
</template>

<style scoped>
.name,
.predicate,
.terms {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 6px;
}
b {
  font-weight: 600;
}
.predicate > code {
  max-height: 108px;
  overflow: auto;
  color: var(--syntax-name);
}
.term {
  padding: 0 4px;
  border-radius: 3px;
  background: var(--selected);
  color: var(--text);
  font-size: 11px;
  white-space: pre-wrap;
}
</style>
