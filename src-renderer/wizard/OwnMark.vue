<script setup lang="ts">
defineProps<{ note: string }>()
</script>

<template>
  <span class="own" :title="note">Sibyl only</span>
</template>

<style scoped>
.own {
  flex: none;
  padding: 0 5px;
  border-radius: 3px;
  background: var(--warning-ground);
  color: var(--warning);
  font: 600 11px/17px var(--sans);
  white-space: nowrap;
}
</style>
