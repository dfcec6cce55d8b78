<script setup lang="ts">
import type { TextPiece } from './values'

defineProps<{ pieces: readonly TextPiece[] }>()
</script>

<template>
  <template v-for="({ text, matched }, place) in pieces" :key="place">
    <mark v-if="matched">{{ text }}</mark>
    <template v-else>{{ text }}</template>
  </template>
</template>

<style scoped>
mark {
  border-radius: 2px;
  background: color-mix(in srgb, var(--warning) 28%, var(--surface));
  color: var(--text);
  font-weight: 600;
}
</style>
