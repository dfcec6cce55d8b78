<script setup lang="ts">
import type { SourceActuals } from '../../src-engine/plan'
import { printable, sourceText } from '../../src-engine/plan/show'

defineProps<{ sources: readonly SourceActuals[] }>()
</script>

<template>
  <details class="muted">
    <summary>By SSTable</summary>
    <p v-for="(source, place) in sources" :key="place">{{ printable(`${source.source}: ${sourceText(source)}`) }}</p>
  </details>
</template>

<style scoped>
summary {
  width: fit-content;
}
p {
  padding-left: 13px;
}
</style>
