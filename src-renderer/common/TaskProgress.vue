<script setup lang="ts">
import { NProgress, NSpin } from 'naive-ui'
import { computed, onUnmounted, ref } from 'vue'
import { formatDuration } from './format'
import type { Running } from './task'

const props = defineProps<{ task: Running }>()

const now = ref(performance.now())
const timer = setInterval(() => (now.value = performance.now()), 100)
onUnmounted(() => clearInterval(timer))

const fraction = computed(() => props.task.progress?.fraction)
</script>

<template>
  <div class="progress">
    <div class="bar">
      <NSpin :size="14" />
      <span class="clipped spacer">{{
        task.cancelling ? 'Cancelling…' : (task.progress?.activity ?? 'Running…')
      }}</span>
      <span class="muted">{{ formatDuration(now - task.startedAt) }}</span>
    </div>
    <NProgress
      v-if="fraction !== undefined"
      :percentage="Math.floor(fraction * 100)"
      :show-indicator="false"
      :height="4"
      color="var(--accent)"
      aria-label="Progress"
    />
  </div>
</template>

<style scoped>
.progress {
  width: min(380px, 90%);
  margin: auto;
  /* A quick statement ends before this shows. */
  animation: appear 0.15s 0.15s backwards;
}
.bar {
  padding: 0;
  font-variant-numeric: tabular-nums;
}
.n-progress {
  margin-top: 8px;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
