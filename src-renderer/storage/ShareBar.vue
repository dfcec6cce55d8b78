<script setup lang="ts">
defineProps<{ share: number }>()
</script>

<template>
  <div class="track" aria-hidden="true"><div class="share" :style="{ width: `${100 * share}%` }" /></div>
</template>

<style scoped>
.track {
  width: 100%;
  min-width: 40px;
}
.share {
  min-width: 2px;
  height: 6px;
  border-radius: 2px;
  background: color-mix(in srgb, var(--accent) 60%, var(--surface));
}
</style>
