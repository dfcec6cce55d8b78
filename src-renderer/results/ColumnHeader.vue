<script setup lang="ts">
import { KeyMark } from '../common'
import { isNumeric } from './grid-columns'
import type { GridColumn } from './values'

const props = defineProps<{ column: GridColumn; width: number }>()
const emit = defineEmits<{ resize: [width: number] }>()

let leftEdge = 0

function grab({ target, pointerId, clientX }: PointerEvent): void {
  const handle = target as Element
  handle.setPointerCapture(pointerId)
  leftEdge = clientX - props.width
}

function drag({ target, pointerId, clientX }: PointerEvent): void {
  if ((target as Element).hasPointerCapture(pointerId)) emit('resize', clientX - leftEdge)
}
</script>

<template>
  <div
    class="column-header"
    :class="{ numeric: isNumeric(column) }"
    role="columnheader"
    :title="`${column.name} ${column.type}`"
  >
    <div class="name">
      <KeyMark v-if="column.kind" :kind="column.kind" />
      <span class="clipped">{{ column.name }}</span>
    </div>
    <div class="clipped muted type">{{ column.type }}</div>
    <div class="handle" @pointerdown.prevent="grab" @pointermove="drag" />
  </div>
</template>

<style scoped>
.column-header {
  position: absolute;
  top: 0;
  height: 100%;
  padding: 4px 10px;
  border-right: 1px solid var(--border);
}
.name {
  display: flex;
  align-items: center;
  gap: 5px;
  font: 600 12px/17px var(--sans);
}
.type {
  font: 10.5px/14px var(--mono);
}
.numeric,
.numeric .name {
  justify-content: flex-end;
  text-align: right;
}
.handle {
  position: absolute;
  z-index: 1;
  inset: 0 -4px 0 auto;
  width: 7px;
  cursor: col-resize;
}
</style>
