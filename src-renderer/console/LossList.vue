<script setup lang="ts">
import { printable } from '../../src-engine/plan/show'

defineProps<{ losses: readonly string[] }>()
</script>

<template>
  <p>This is removed, and cannot be brought back:</p>
  <ul tabindex="0" aria-label="What is removed">
    <li v-for="loss in losses" :key="loss">{{ printable(loss) }}</li>
  </ul>
</template>

<style scoped>
ul {
  max-height: 45vh;
  margin: 6px 0 0;
  padding-left: 20px;
  overflow: auto;
}
</style>
