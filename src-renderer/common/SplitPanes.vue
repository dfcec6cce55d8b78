<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue'

/** Side by side, `size` is the first pane's width in pixels. Stacked, it is the first pane's share of the height. */
const props = defineProps<{
  stacked?: boolean
  onlySecond?: boolean
  size: number
  min: number
  max: number
  label: string
}>()
const emit = defineEmits<{ resize: [size: number] }>()

const root = useTemplateRef('root')
const dragged = ref<number>()
const shown = computed(() => clamp(dragged.value ?? props.size))

function clamp(size: number): number {
  return Math.max(props.min, Math.min(props.max, size))
}

function grab(event: PointerEvent): void {
  const handle = event.target as Element
  handle.setPointerCapture(event.pointerId)
  dragged.value = props.size
}

function drag({ clientX, clientY }: PointerEvent): void {
  if (dragged.value === undefined || !root.value) return
  const { left, top, height } = root.value.getBoundingClientRect()
  dragged.value = props.stacked ? (clientY - top) / height : clientX - left
}

function drop(): void {
  emit('resize', shown.value)
  dragged.value = undefined
}

function nudge(direction: number): void {
  emit('resize', clamp(props.size + (direction * (props.max - props.min)) / 20))
}
</script>

<template>
  <div ref="root" class="split" :class="{ stacked }">
    <div v-show="!onlySecond" class="pane" :style="{ flex: `0 0 ${stacked ? `${shown * 100}%` : `${shown}px`}` }">
      <slot name="first" />
    </div>
    <div
      v-show="!onlySecond"
      class="handle"
      role="separator"
      tabindex="0"
      :aria-label="label"
      :aria-orientation="stacked ? 'horizontal' : 'vertical'"
      :aria-valuenow="shown"
      :aria-valuemin="min"
      :aria-valuemax="max"
      @pointerdown.prevent="grab"
      @pointermove="drag"
      @lostpointercapture="drop"
      @keydown.left="nudge(-1)"
      @keydown.up="nudge(-1)"
      @keydown.right="nudge(1)"
      @keydown.down="nudge(1)"
    />
    <div class="pane"><slot name="second" /></div>
  </div>
</template>

<style scoped>
.split {
  display: flex;
  flex: 1;
  min-height: 0;
}
.stacked {
  flex-direction: column;
}
.pane {
  flex: 1 1 0;
  min-width: 0;
  min-height: 0;
  overflow: hidden;
}
.handle {
  position: relative;
  z-index: 1;
  flex: 0 0 1px;
  background: var(--border);
  cursor: col-resize;
  outline-offset: 0;
}
.stacked > .handle {
  cursor: row-resize;
}
.handle::after {
  position: absolute;
  inset: -3px;
  content: '';
}
.handle:hover {
  background: var(--accent);
}
</style>
