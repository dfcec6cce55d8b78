import { useMessage } from 'naive-ui'
import { toErrorData } from '../../src-engine/errors'
import { countOf } from '../../src-engine/plan'
import { useCopy } from '../common'
import { insertObstacle, spellRows, type CopyFormat } from './copy-rows'
import type { CellPlace, GridAction, GridModel, ShownRow } from './grid-model'
import type { QueryOrigin } from './query-origin'
import { RowSelection } from './row-selection'
import { textOf } from './values'

export interface GridActions {
  readonly copyValue: GridAction
  /** Of the selected rows or, without a selection, of all that are known. */
  copyAs(format: CopyFormat): GridAction
  readonly goToEnd: GridAction
  /** Those that only keys reach. */
  readonly keyed: readonly GridAction[]
}

export function useGridActions(
  model: GridModel,
  origin: () => QueryOrigin | undefined,
  reveal: (place: CellPlace) => unknown,
): GridActions {
  const copy = useCopy()
  const message = useMessage()

  async function copyRows(format: CopyFormat): Promise<void> {
    const isPart = model.selection.size === 0 && model.pages.extent.value.hasMore
    try {
      const rows = (await model.chosenRows([0, model.rowCount])).map(({ values }: ShownRow) => values)
      const { text, warning } = spellRows(format, model.columns, rows, origin())
      const what = `${isPart ? 'the first ' : ''}${countOf(rows.length, 'row')} as ${format}`
      copy(text, [what, isPart && 'More exist', warning].filter(Boolean).join('. '))
    } catch (error) {
      message.error(`Nothing was copied. ${toErrorData(error).message}`)
    }
  }

  function copyValue(): void {
    const { current, currentRow, columns } = model
    if (!current || !currentRow) return
    const { name, spec } = columns[current.column]
    copy(textOf(spec, currentRow.values[current.column]) ?? 'null', `the value of ${name}`)
  }

  function goTo(row: number): unknown {
    return reveal({ row, column: model.current?.column ?? 0 })
  }

  function extend(step: number): void {
    const from = model.current?.row ?? 0
    const row = Math.max(0, Math.min(model.rowCount - 1, from + step))
    model.selection = RowSelection.between(model.selection.anchor ?? from, row)
    goTo(row)
  }

  const select = (selection: RowSelection): void => void (model.selection = selection)
  const hasRows = (): boolean => model.rowCount > 0
  return {
    copyValue: { title: 'Copy the value', enabled: () => model.currentRow !== undefined, run: copyValue },
    copyAs(format): GridAction {
      const obstacle = format === 'INSERT' ? insertObstacle(origin()) : undefined
      return {
        title: `Copy as ${format}${obstacle ? ` (${obstacle})` : ''}`,
        enabled: () => hasRows() && obstacle === undefined,
        run: () => copyRows(format),
      }
    },
    goToEnd: {
      title: 'Go to the last row',
      keys: ['CmdOrCtrl+End'],
      enabled: hasRows,
      run: async () => (await model.pages.reach(Infinity)) && goTo(model.rowCount - 1),
    },
    keyed: [
      { title: 'Go to the first row', keys: ['CmdOrCtrl+Home'], run: () => goTo(0) },
      { title: 'Copy', keys: ['CmdOrCtrl+C'], run: () => (model.selection.size > 0 ? copyRows('CSV') : copyValue()) },
      { title: 'Select all', keys: ['CmdOrCtrl+A'], run: () => select(RowSelection.between(0, model.rowCount - 1)) },
      { title: 'Select the row', keys: [' '], run: () => select(model.selection.toggled(model.current?.row ?? 0)) },
      { title: 'Select upwards', keys: ['Shift+ArrowUp'], run: () => extend(-1) },
      { title: 'Select downwards', keys: ['Shift+ArrowDown'], run: () => extend(1) },
      {
        title: 'Select nothing',
        keys: ['Escape'],
        enabled: () => model.selection.size > 0 && !model.pages.seeking.value,
        run: () => select(RowSelection.NONE),
      },
    ],
  }
}
