<script setup lang="ts">
import { computed } from 'vue'
import { isNumeric } from './grid-columns'
import { NUMBERS_WIDTH, type ColumnBox } from './grid-geometry'
import type { GridModel } from './grid-model'
import MarkedText from './MarkedText.vue'
import { drawnPieces, textOf } from './values'

const CHANGE_NAMES = { new: 'New row', changed: 'Changed row', deleted: 'Row to delete' }
const CHANGE_MARKS = { new: '+', changed: '•', deleted: '−' }

/** `tabStop` is the column of this row, if any, at which Tab enters the grid. */
const props = defineProps<{ model: GridModel; index: number; boxes: readonly ColumnBox[]; tabStop?: number }>()

const row = computed(() => props.model.rowAt(props.index))
const storedIndex = computed(() => props.model.storedIndex(props.index))
const label = computed(() => {
  const { change, problem } = row.value ?? {}
  const mark = problem ? '!' : change && CHANGE_MARKS[change]
  return `${mark ? `${mark} ` : ''}${storedIndex.value < 0 ? 'new' : storedIndex.value + 1}`
})
const cells = computed(() => {
  const { columns, pages } = props.model
  const { values, stored } = row.value ?? {}
  return props.boxes.map(({ place, left, width }) => {
    const text = values ? textOf(columns[place].spec, values[place]) : ''
    const isChanged = stored !== undefined && stored[place] !== values?.[place]
    const pieces = drawnPieces(text ?? 'null', isChanged ? [] : pages.matchesAt(storedIndex.value, place))
    return {
      place,
      pieces,
      style: { left: `${NUMBERS_WIDTH + left}px`, width: `${width}px` },
      classes: { 'null-value': text === null, 'changed-value': isChanged, numeric: isNumeric(columns[place]) },
    }
  })
})
</script>

<template>
  <div
    class="row"
    :class="row?.change"
    role="row"
    :row-index="index"
    :aria-rowindex="index + 2"
    :aria-selected="model.selection.has(index)"
  >
    <div
      class="cell number"
      :class="{ problem: row?.problem }"
      role="rowheader"
      col-id="row"
      aria-colindex="1"
      :aria-busy="!row"
      :title="row?.problem ?? (row?.change && CHANGE_NAMES[row.change])"
      :style="{ width: `${NUMBERS_WIDTH}px` }"
      v-text="label"
    />
    <div
      v-for="{ place, pieces, style, classes } in cells"
      :key="place"
      class="cell"
      :class="[classes, { current: place === tabStop && model.current }]"
      role="gridcell"
      :col-id="place"
      :aria-colindex="place + 2"
      :aria-busy="!row"
      :tabindex="place === tabStop ? 0 : -1"
      :style="style"
    >
      <MarkedText v-if="pieces.some(({ matched }) => matched)" :pieces="pieces" />
      <template v-else>{{ pieces.map(({ text }) => text).join('') }}</template>
    </div>
  </div>
</template>

<style scoped>
.row {
  position: absolute;
  width: 100%;
  height: 24px;
  background: var(--surface);
}
.row:hover {
  background: var(--panel);
}
.row.new {
  background: color-mix(in srgb, var(--success) 8%, var(--surface));
}
.row.deleted {
  background: var(--danger-ground);
  color: var(--muted);
}
.row[aria-selected='true'] {
  background: var(--selected);
}
.cell {
  position: absolute;
  top: 0;
  height: 100%;
  padding: 0 10px;
  overflow: hidden;
  border: solid var(--hover);
  border-width: 0 1px 1px 0;
  line-height: 23px;
  text-overflow: ellipsis;
  white-space: pre;
}
.numeric {
  text-align: right;
}
.number {
  position: sticky;
  z-index: 1;
  left: 0;
  padding: 0 8px 0 0;
  border-right-color: var(--border);
  background: inherit;
  color: var(--muted);
  font-size: 11px;
  text-align: right;
}
.deleted .cell:not(.number) {
  text-decoration: line-through;
}
.null-value {
  color: var(--muted);
  font-family: var(--sans);
  font-style: italic;
}
.changed-value {
  background: var(--warning-ground);
  box-shadow: inset 2px 0 var(--warning);
}
.problem {
  color: var(--danger);
  font-weight: 700;
}
.current {
  outline: 1px solid var(--muted);
  outline-offset: -1px;
}
.cell:focus {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
</style>
