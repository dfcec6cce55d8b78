<script setup lang="ts">
import { NButton } from 'naive-ui'
import { TaskProgress, type Running } from '../common'

defineProps<{ task: Running }>()
</script>

<template>
  <div class="strip">
    <slot />
    <TaskProgress :task="task" />
    <NButton size="tiny" :disabled="task.cancelling" @click="task.cancel()">Cancel</NButton>
  </div>
</template>

<style scoped>
.strip {
  display: flex;
  flex: none;
  align-items: center;
  gap: 12px;
  min-height: 40px;
  /* Quick work ends before this shows. */
  animation: appear 0.15s 0.15s backwards;
}
.strip .progress {
  min-width: 0;
  margin: 0;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
