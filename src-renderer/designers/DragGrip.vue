<script setup lang="ts">
import { GripVertical } from '@vicons/tabler'
import { NIcon } from 'naive-ui'
import { startDrag } from './column-drag'

/** For the pointer only: the row's menu of roles does the same. */
defineProps<{ id: string }>()
</script>

<template>
  <span class="grip" draggable="true" title="Drag into the key" aria-hidden="true" @dragstart="startDrag($event, id)">
    <NIcon :component="GripVertical" :size="15" />
  </span>
</template>

<style scoped>
.grip {
  display: flex;
  align-items: center;
  justify-content: center;
  height: 26px;
  border-radius: 4px;
  color: var(--muted);
  cursor: grab;
}
.grip:hover {
  background: var(--hover);
}
</style>
