<script setup lang="ts">
import { AlertCircle, AlertTriangle, InfoCircle } from '@vicons/tabler'
import { NIcon } from 'naive-ui'

const ICONS = { error: AlertCircle, warning: AlertTriangle, note: InfoCircle }

defineProps<{ tone: keyof typeof ICONS }>()
</script>

<template>
  <div class="notice" :class="tone" :role="tone === 'error' ? 'alert' : 'note'">
    <NIcon :component="ICONS[tone]" :size="16" class="icon" aria-hidden="true" />
    <div class="text"><slot /></div>
    <slot name="actions" />
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  flex: none;
  align-items: flex-start;
  gap: 8px;
  padding: 6px 10px;
  border-left: 3px solid var(--tone);
}
.error {
  --tone: var(--danger);
  background: var(--danger-ground);
}
.warning {
  --tone: var(--warning);
  background: var(--warning-ground);
}
.note {
  --tone: var(--accent);
  background: var(--current);
}
.icon {
  flex: none;
  margin-top: 2px;
  color: var(--tone);
}
.text {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
}
</style>
