<script setup lang="ts">
import { useId } from 'vue'
import OwnMark from './OwnMark.vue'
import type { Choice } from './wording'

/** A radio button where `group` is set, and otherwise a check box. A `card` has its detail below its title. */
defineProps<{ choice: Choice; checked: boolean; group?: string; card?: boolean; badge?: string }>()
defineEmits<{ change: [checked: boolean] }>()
const id = useId()
</script>

<template>
  <label :class="[card ? 'card' : 'row', { checked, disabled: choice.disabled }]">
    <span class="line">
      <input
        :type="group ? 'radio' : 'checkbox'"
        :name="group"
        :checked="checked"
        :disabled="choice.disabled !== undefined"
        :aria-label="choice.title"
        :aria-describedby="id"
        @change="$emit('change', ($event.target as HTMLInputElement).checked)"
      />
      <span class="title">{{ choice.title }}</span>
      <span v-if="badge" class="badge">{{ badge }}</span>
    </span>
    <span :id="id" class="detail">
      <OwnMark v-if="choice.own" :note="choice.own" /> {{ choice.disabled ?? choice.detail }}
    </span>
  </label>
</template>

<style scoped>
label {
  cursor: pointer;
}
.row {
  display: grid;
  grid-template-columns: 180px 1fr;
  align-items: baseline;
  gap: 8px;
  padding: 3px 6px;
  border-radius: 5px;
}
.row .line {
  align-items: baseline;
}
.row input {
  align-self: center;
}
.card {
  display: flex;
  flex-direction: column;
  gap: 1px;
  padding: 6px 10px;
  border: 1px solid var(--border);
  border-radius: 6px;
}
.card .title {
  font-weight: 600;
}
.card .detail {
  padding-left: 21px;
}
label:hover:not(.disabled) {
  background: var(--current);
}
.card.checked {
  border-color: var(--accent);
  background: var(--current);
}
.detail {
  color: var(--muted);
  font-size: 12px;
  overflow-wrap: anywhere;
}
.disabled {
  color: var(--muted);
  cursor: default;
}
.card.disabled {
  border-style: dashed;
}
.disabled .title {
  font-weight: 400;
}
.disabled .detail {
  font-style: italic;
}
.badge {
  margin-left: auto;
  color: var(--success);
  font-size: 11px;
  font-weight: 600;
}
</style>
