<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { excerpt } from '../../src-engine/types'
import { visibleTerm } from './stage-rows'

const SHOWN = 4

const props = defineProps<{ values: readonly string[]; chosen: string | undefined }>()
const emit = defineEmits<{ pick: [value: string] }>()

const page = ref(0)
const shown = computed(() => {
  const first = (page.value % Math.ceil(props.values.length / SHOWN)) * SHOWN
  return props.values.slice(first, first + SHOWN)
})

function turn(): void {
  page.value++
  emit('pick', shown.value[0])
}
</script>

<template>
  <div v-if="values.length > 0" class="line values" role="group" aria-label="Real values">
    <span class="muted">Real values</span>
    <button
      v-for="value in shown"
      :key="value"
      type="button"
      class="plain-button clipped value"
      :title="excerpt(value)"
      :aria-pressed="value === chosen"
      @click="$emit('pick', value)"
    >
      {{ visibleTerm(excerpt(value)) }}
    </button>
    <NButton v-if="values.length > SHOWN" class="others" size="tiny" quaternary @click="turn">Others</NButton>
  </div>
</template>

<style scoped>
.values.values {
  gap: 4px;
  font-size: 12px;
  white-space: nowrap;
}
.muted {
  margin-right: 4px;
}
.value {
  flex: 1 1 0;
  max-width: max-content;
  padding: 1px 8px;
  border-radius: 10px;
  background: var(--hover);
}
.value[aria-pressed='true'] {
  background: var(--selected);
}
.others {
  margin-left: auto;
}
</style>
