<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <div class="empty-state">
    <p class="title">{{ title }}</p>
    <p class="muted"><slot /></p>
    <div v-if="$slots.actions" class="actions"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty-state {
  max-width: 560px;
  margin: auto;
  padding: 16px;
  text-align: center;
}
.title {
  margin-bottom: 4px;
  font-weight: 600;
}
.actions {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 8px;
  margin-top: 12px;
}
</style>
