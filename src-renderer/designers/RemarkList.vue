<script setup lang="ts">
import { AlertCircle, AlertTriangle, InfoCircle } from '@vicons/tabler'
import { NIcon } from 'naive-ui'
import { computed } from 'vue'
import type { Place, Remark } from './model/review'

const ICONS = { error: AlertCircle, warning: AlertTriangle, note: InfoCircle }

/** Shows the remarks of one place. What is only missing is said beside the button that it holds back. */
const props = defineProps<{ remarks: readonly Remark[]; place?: Place }>()
const shown = computed(() =>
  props.remarks.flatMap(({ tone, message, place }) =>
    place === props.place && tone !== 'missing' ? { tone, message } : [],
  ),
)
</script>

<template>
  <ul v-if="shown.length > 0" class="remarks">
    <li v-for="({ tone, message }, index) in shown" :key="index" :class="tone">
      <NIcon :component="ICONS[tone]" :size="14" aria-hidden="true" />
      <span>{{ message }}</span>
    </li>
  </ul>
</template>

<style scoped>
li {
  display: flex;
  gap: 5px;
  padding-top: 2px;
  color: var(--muted);
  font-size: 12px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.n-icon {
  flex: none;
  margin-top: 2px;
}
.error {
  color: var(--danger);
}
.warning {
  color: var(--warning);
}
</style>
