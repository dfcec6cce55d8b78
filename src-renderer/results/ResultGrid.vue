<script setup lang="ts">
import {
  CellStyleModule,
  InfiniteRowModelModule,
  ScrollApiModule,
  themeQuartz,
  type CellMouseDownEvent,
  type GridApi,
  type GridOptions,
} from 'ag-grid-community'
import { AgGridVue } from 'ag-grid-vue3'
import { nextTick, ref, useTemplateRef, watch } from 'vue'
import { ROW_NUMBERS } from './cell-renderer'
import { gridColumns } from './grid-columns'
import type { CellPlace, GridModel } from './grid-model'
import { RowSelection } from './row-selection'

const MODULES = [InfiniteRowModelModule, CellStyleModule, ScrollApiModule]
const THEME = themeQuartz.withParams({
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--border)',
  headerBackgroundColor: 'var(--panel)',
  rowHoverColor: 'var(--panel)',
  rowBorder: { color: 'var(--hover)' },
  columnBorder: { color: 'var(--hover)' },
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 12,
  dataFontSize: 12,
  cellHorizontalPadding: 10,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
})

const props = defineProps<{ model: GridModel }>()
const emit = defineEmits<{ open: []; menu: [at: { x: number; y: number }]; key: [event: KeyboardEvent] }>()
const { model } = props
const root = useTemplateRef('root')
let grid: GridApi | undefined
let firstInView = 0

const options: GridOptions = {
  theme: THEME,
  // A function, since the grid strips reactive proxies from its options.
  context: (): GridModel => model,
  rowHeight: 24,
  headerHeight: 38,
  columnDefs: gridColumns(model.pages),
  defaultColDef: { sortable: false, suppressMovable: true },
  // The grid knows only how many rows there are. Each cell draws itself from the model.
  rowModelType: 'infinite',
  infiniteInitialRowCount: Math.max(1, model.rowCount),
  maxBlocksInCache: 4,
  datasource: {
    getRows: ({ startRow, endRow, successCallback }) =>
      successCallback(
        Array.from({ length: endRow - startRow }, () => ({})),
        model.rowCount,
      ),
  },
  animateRows: false,
  ensureDomOrder: true,
  suppressHeaderFocus: true,
  suppressNoRowsOverlay: true,
  // Tab leaves the grid. The arrow keys move inside it.
  tabToNextCell: () => false,
  onGridReady: ({ api }) => (grid = api),
  onViewportChanged: ({ firstRow, lastRow }) => {
    firstInView = firstRow
    model.lastInView = lastRow
    showRows()
  },
  onCellMouseDown: onPress,
  onCellDoubleClicked: ({ column }) => column.getColId() !== ROW_NUMBERS && emit('open'),
}

function showRows(): void {
  model.pages.show(model.storedIndex(firstInView), Math.max(0, model.storedIndex(model.lastInView)))
}

function onFocus({ target }: Event): void {
  const id = (target as Element).closest('.ag-cell')?.getAttribute('col-id')
  const row = Number((target as Element).closest('[row-index]')?.getAttribute('row-index'))
  if (id) model.current = { row, column: id === ROW_NUMBERS ? (model.current?.column ?? 0) : Number(id) }
}

/** Where the focus was before the press, which moves it first. */
const pressedFrom = ref<number>()

function onPress({ rowIndex, column, event }: CellMouseDownEvent): void {
  const { shiftKey, ctrlKey, metaKey, button } = event as MouseEvent
  const { selection } = model
  const row = rowIndex ?? 0
  if (button === 2 && selection.has(row)) return
  if (shiftKey) model.selection = RowSelection.between(selection.anchor ?? pressedFrom.value ?? row, row)
  else if (ctrlKey || metaKey) model.selection = selection.toggled(row)
  else model.selection = column.getColId() === ROW_NUMBERS ? RowSelection.between(row, row) : RowSelection.NONE
}

function onMenu(event: MouseEvent): void {
  if (!(event.target as Element).closest('.ag-cell')) return
  event.preventDefault()
  emit('menu', { x: event.clientX, y: event.clientY })
}

/** A key that a listener has taken does not reach the grid. */
function onKey(event: KeyboardEvent): void {
  if (!(event.target as Element).closest('.ag-cell')) return
  emit('key', event)
  if (event.defaultPrevented) event.stopPropagation()
}

/** Scrolls to a cell and makes it the current one. */
async function reveal(place: CellPlace, focus: boolean = true): Promise<void> {
  model.current = place
  await nextTick()
  grid?.ensureIndexVisible(place.row)
  grid?.ensureColumnVisible(String(place.column))
  if (focus) grid?.setFocusedCell(place.row, String(place.column))
  else grid?.clearFocusedCell()
}

function elementOf({ row, column }: CellPlace): Element | undefined {
  return root.value?.querySelector(`[row-index="${row}"] [col-id="${column}"]`) ?? undefined
}

watch(
  () => model.rowCount,
  (count: number) => {
    grid?.setRowCount(count, true)
    if (model.current && model.current.row >= count) model.current = undefined
  },
)
watch(() => model.pages, showRows)

defineExpose({ reveal, elementOf })
</script>

<template>
  <div
    ref="root"
    class="grid"
    @focusin="onFocus"
    @keydown.capture="onKey"
    @pointerdown.capture="pressedFrom = model.current?.row"
    @contextmenu="onMenu"
  >
    <AgGridVue class="cells" :grid-options="options" :modules="MODULES" />
    <slot />
  </div>
</template>

<style scoped>
.grid {
  position: relative;
  flex: 1;
  min-width: 0;
  overflow: clip;
}
.cells {
  height: 100%;
  font-family: var(--mono);
}
.grid :deep(.ag-cell) {
  white-space: pre;
}
.grid :deep(.number-value),
.grid :deep(.row-number) {
  text-align: right;
}
.grid :deep(.row-number) {
  padding-left: 0;
  color: var(--muted);
  font-size: 11px;
  cursor: default;
}
.grid :deep(.null-value) {
  color: var(--muted);
  font-family: var(--sans);
  font-style: italic;
}
.grid :deep([data-change='new']) {
  background: color-mix(in srgb, var(--success) 8%, var(--surface));
}
.grid :deep([data-change='deleted']) {
  background: var(--danger-ground);
  color: var(--muted);
}
.grid :deep([data-change='deleted']:not(.row-number)) {
  text-decoration: line-through;
}
.grid :deep(.changed-value) {
  background: var(--warning-ground);
  box-shadow: inset 2px 0 var(--warning);
}
.grid :deep(.ag-cell[aria-selected='true']) {
  background: var(--selected);
}
.grid :deep(.current-cell:not(:focus)) {
  outline: 1px solid var(--muted);
  outline-offset: -1px;
}
.grid :deep(.has-problem) {
  color: var(--danger);
  font-weight: 700;
}
</style>
