<script setup lang="ts">
import type { Ink, Shape } from './shapes'

defineProps<{ shapes: readonly Shape[] }>()

function paint(ink: Ink | undefined): string {
  return ink ? `var(--${ink})` : 'none'
}
</script>

<template>
  <g>
    <component
      :is="tag"
      v-for="({ tag, attributes, fill, stroke, text }, place) in shapes"
      :key="place"
      v-bind="attributes"
      :style="{ fill: paint(fill), stroke: paint(stroke) }"
      >{{ text }}</component
    >
  </g>
</template>
