<script setup lang="ts">
import {
  CellStyleModule,
  InfiniteRowModelModule,
  themeQuartz,
  type CellDoubleClickedEvent,
  type GridApi,
  type GridOptions,
} from 'ag-grid-community'
import { AgGridVue } from 'ag-grid-vue3'
import { shallowRef, watch } from 'vue'
import type { ResultColumn, SpelledRow } from '../../src-main/workbench/api'
import { useCopy } from '../common'
import { gridColumns } from './grid-columns'
import { PAGE_SIZE, type StatementResult } from './statement-result'
import ValueDialog from './ValueDialog.vue'

interface Cell {
  readonly column: ResultColumn
  readonly value: string | null
}

/** The next page is fetched when the view comes this near to the last row. */
const ROWS_AHEAD = 50
const MODULES = [InfiniteRowModelModule, CellStyleModule]

const props = defineProps<{ result: StatementResult }>()
const copy = useCopy()
const inspected = shallowRef<Cell>()
let grid: GridApi<SpelledRow> | undefined

const options: GridOptions<SpelledRow> = {
  theme: themeQuartz.withParams({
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
  }),
  rowHeight: 24,
  headerHeight: 38,
  columnDefs: gridColumns(props.result.columns, props.result.rows.slice(0, PAGE_SIZE)),
  defaultColDef: { sortable: false, suppressMovable: true },
  rowModelType: 'infinite',
  cacheBlockSize: PAGE_SIZE,
  maxBlocksInCache: 4,
  // The grid sees only the rows that have been fetched, since pages can be fetched only in order.
  datasource: {
    getRows: ({ startRow, endRow, successCallback }) =>
      successCallback(props.result.rows.slice(startRow, endRow), props.result.rows.length),
  },
  animateRows: false,
  ensureDomOrder: true,
  suppressHeaderFocus: true,
  // Tab leaves the grid. The arrow keys move inside it.
  tabToNextCell: () => false,
  onGridReady: ({ api }) => (grid = api),
  onViewportChanged: ({ lastRow }) => {
    const { result } = props
    if (result.hasMore && !result.loadError.value && lastRow + ROWS_AHEAD >= result.rows.length)
      void result.load('page')
  },
  onCellDoubleClicked: (event) => (inspected.value = cellOf(event)),
  onCellKeyDown: (event) => {
    const key = event.event as KeyboardEvent
    const cell = 'column' in event ? cellOf(event) : undefined
    if (!cell) return
    if (key.key === 'Enter' && !key.ctrlKey && !key.metaKey) inspected.value = cell
    if (key.key === 'c' && (key.ctrlKey || key.metaKey)) copy(cell.value ?? 'null', `the value of ${cell.column.name}`)
  },
}

function cellOf({ column, data }: Pick<CellDoubleClickedEvent<SpelledRow>, 'column' | 'data'>): Cell | undefined {
  const index = Number(column.getColId())
  return data && Number.isInteger(index) ? { column: props.result.columns[index], value: data[index] } : undefined
}

watch(props.result.fetched, ({ rowCount }) => {
  grid?.setRowCount(rowCount, true)
  grid?.refreshInfiniteCache()
})
</script>

<template>
  <AgGridVue class="grid" :grid-options="options" :modules="MODULES" />
  <ValueDialog v-if="inspected" :column="inspected.column" :value="inspected.value" @close="inspected = undefined" />
</template>

<style scoped>
.grid {
  flex: 1;
  min-height: 0;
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
}
.grid :deep(.null-value) {
  color: var(--muted);
  font-family: var(--sans);
  font-style: italic;
}
</style>
