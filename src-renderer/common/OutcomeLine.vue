<script setup lang="ts">
import { AlertCircle, AlertTriangle, CircleCheck } from '@vicons/tabler'
import { NIcon } from 'naive-ui'

const ICONS = { success: CircleCheck, warning: AlertTriangle, danger: AlertCircle }

defineProps<{ tone: keyof typeof ICONS }>()
</script>

<template>
  <p class="outcome-line" role="status" aria-label="Outcome">
    <NIcon :component="ICONS[tone]" :color="`var(--${tone})`" :size="20" aria-hidden="true" />
    <span><slot /></span>
  </p>
</template>

<style scoped>
.outcome-line {
  display: flex;
  align-items: center;
  gap: 6px;
  font-size: 15px;
  font-weight: 600;
}
</style>
