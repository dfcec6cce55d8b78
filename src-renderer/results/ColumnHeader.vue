<script setup lang="ts">
import type { ResultColumn } from '../../src-main/workbench/api'
import { KeyMark } from '../common'

defineProps<{ params: { resultColumn: ResultColumn; numeric: boolean } }>()
</script>

<template>
  <div
    class="column-header"
    :class="{ numeric: params.numeric }"
    :title="`${params.resultColumn.name} ${params.resultColumn.type}`"
  >
    <div class="name">
      <KeyMark v-if="params.resultColumn.kind" :kind="params.resultColumn.kind" />
      <span class="clipped">{{ params.resultColumn.name }}</span>
    </div>
    <div class="clipped muted type">{{ params.resultColumn.type }}</div>
  </div>
</template>

<!-- Not scoped: the grid extends this component, which loses its scope. -->
<style>
.column-header {
  flex: 1;
  min-width: 0;
}
.column-header .name {
  display: flex;
  align-items: center;
  gap: 5px;
  font: 600 12px/17px var(--sans);
}
.column-header .type {
  font: 10.5px/14px var(--mono);
}
.column-header.numeric,
.column-header.numeric .name {
  justify-content: flex-end;
  text-align: right;
}
</style>
