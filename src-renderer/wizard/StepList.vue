<script setup lang="ts">
import { STEPS } from './wizard-form'

defineProps<{ locked: boolean }>()
const step = defineModel<number>({ required: true })
</script>

<template>
  <nav aria-label="Steps">
    <button
      v-for="(title, place) in STEPS"
      :key="title"
      type="button"
      class="plain-button line"
      :aria-current="place === step ? 'step' : undefined"
      :disabled="locked"
      @click="step = place"
    >
      <span class="number" :class="{ passed: place < step }" aria-hidden="true">{{ place + 1 }}</span>
      {{ title }}
    </button>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  align-self: stretch;
}
button {
  padding: 0 14px 0 10px;
  color: var(--muted);
}
button:hover:enabled {
  background: var(--hover);
}
button:disabled {
  cursor: default;
}
button[aria-current] {
  box-shadow: inset 0 -2px var(--accent);
  color: var(--text);
}
.number {
  width: 20px;
  border: 1px solid var(--border);
  border-radius: 50%;
  font-size: 11px;
  font-weight: 600;
  line-height: 18px;
  text-align: center;
}
.passed {
  border-color: var(--selected);
  background: var(--selected);
  color: var(--text);
}
[aria-current] .number {
  border-color: var(--accent);
  background: var(--accent);
  color: var(--surface);
}
</style>
