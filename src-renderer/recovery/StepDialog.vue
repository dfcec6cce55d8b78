<script setup lang="ts">
import { NButton } from 'naive-ui'
import { useTemplateRef, watch } from 'vue'
import type { ErrorData } from '../../src-engine/errors'
import { DialogCard, NoticeBox, TaskProgress, type Task } from '../common'

/** `stopped` says what a cancel has left. The last of the `actions` is the main one. */
const props = defineProps<{ title: string; path: string; task?: Task; error?: ErrorData; stopped: string }>()
const emit = defineEmits<{ close: [] }>()

const foot = useTemplateRef('foot')

// The button that had the focus is gone after each stage.
watch(
  () => props.task,
  () => foot.value?.querySelector<HTMLElement>('button:last-child')?.focus(),
  { flush: 'post' },
)
</script>

<template>
  <DialogCard :label="title" :width="660" @close="task || emit('close')">
    <div class="job step" :aria-busy="task !== undefined">
      <header>
        <h2>{{ title }}</h2>
        <p class="muted clipped" :title="path">{{ path }}</p>
      </header>
      <div class="content" role="region" aria-label="Details" tabindex="0">
        <slot />
        <NoticeBox v-if="error?.code === 'cancelled'" tone="note">Cancelled. {{ stopped }}</NoticeBox>
        <NoticeBox v-else-if="error" tone="error">{{ error.message }}</NoticeBox>
      </div>
      <footer ref="foot" class="line">
        <template v-if="task">
          <TaskProgress :task="task" />
          <NButton :disabled="task.cancelling" @click="$event.detail < 2 && task.cancel()">Cancel</NButton>
        </template>
        <slot v-else name="actions" />
      </footer>
    </div>
  </DialogCard>
</template>

<style scoped>
.step,
.content {
  display: flex;
  flex-direction: column;
  gap: 12px;
  font-size: 13px;
  line-height: 1.45;
}
h2 {
  font-size: 15px;
}
.content {
  max-height: calc(100vh - 200px);
  overflow: auto;
  overflow-wrap: anywhere;
}
.content:focus:not(:focus-visible) {
  outline: none;
}
.step footer {
  justify-content: flex-end;
  gap: 8px;
  height: 34px;
}
footer .progress {
  flex: 1;
  min-width: 0;
  margin: 0 8px 0 0;
}
</style>
