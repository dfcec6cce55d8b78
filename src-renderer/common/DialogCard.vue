<script setup lang="ts">
import { NModal } from 'naive-ui'

/** `label` is for screen readers, and `width` in pixels. The content brings its heading, as naive-ui's has no level. */
defineProps<{ label: string; width: number }>()
defineEmits<{ close: [] }>()
</script>

<template>
  <NModal
    show
    preset="card"
    size="small"
    role="dialog"
    :closable="false"
    :aria-label="label"
    :style="{ width: `${width}px` }"
    @update:show="$emit('close')"
  >
    <slot />
    <template v-if="$slots.footer" #footer><slot name="footer" /></template>
  </NModal>
</template>
