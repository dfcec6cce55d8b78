import type { ICellRendererComp, ICellRendererParams } from 'ag-grid-community'
import { effectScope, watchEffect, type EffectScope } from 'vue'
import type { TextSpan } from '../../src-engine/query/browse/model'
import type { GridModel, ShownRow } from './grid-model'
import { piecesOf, textOf, type TextPiece } from './values'

/** The id of the column of row numbers. Every other column has its place as its id. */
export const ROW_NUMBERS = 'row'

/** A cell draws no more than this many characters. Copying and the inspector have them all. */
const DRAWN_LENGTH = 500
/** A match that starts further in than this would lie beyond the column's edge, so the text before it is left out. */
const FURTHEST_MATCH = 60
const BEFORE_MATCH = 20

const CHANGE_NAMES = { new: 'New row', changed: 'Changed row', deleted: 'Row to delete' }
const CHANGE_MARKS = { new: '+', changed: '•', deleted: '−' }

export function drawnPieces(text: string, spans: readonly TextSpan[] = []): TextPiece[] {
  const first = spans.at(0)?.[0] ?? 0
  const start = first > FURTHEST_MATCH ? first - BEFORE_MATCH : 0
  const pieces = piecesOf(
    text.slice(start, start + DRAWN_LENGTH),
    spans.map(([from, to]: TextSpan) => [from - start, to - start]),
  )
  const cut = (applies: boolean): TextPiece[] => (applies ? [{ text: '…', matched: false }] : [])
  return [...cut(start > 0), ...pieces, ...cut(text.length > start + DRAWN_LENGTH)].map((piece: TextPiece) => ({
    ...piece,
    text: piece.text.replace(/\r\n?|\n/g, '↵'),
  }))
}

function markOf(text: string): HTMLElement {
  return Object.assign(document.createElement('mark'), { textContent: text })
}

/** Draws a cell from the model that the grid's context gives, and again whenever that changes. */
export class CellRenderer implements ICellRendererComp {
  private readonly content: HTMLElement = document.createElement('span')
  private readonly scope: EffectScope = effectScope(true)

  init({ eGridCell: cell, node, column, context }: ICellRendererParams<unknown, unknown, () => GridModel>): void {
    const model = context()
    const index = node.rowIndex ?? 0
    const id = column?.getColId()
    const markCurrent = (): unknown =>
      cell.classList.toggle('current-cell', model.current?.row === index && String(model.current.column) === id)
    const draw = (): void => {
      const row = model.rowAt(index)
      cell.ariaSelected = String(model.selection.has(index))
      cell.ariaBusy = String(!row)
      cell.dataset.change = row?.change ?? ''
      if (id === ROW_NUMBERS) this.drawNumber(cell, model.storedIndex(index), row)
      else this.drawValue(cell, model, index, Number(id), row)
    }
    this.scope.run(() => [draw, markCurrent].map((effect) => watchEffect(effect)))
  }

  getGui(): HTMLElement {
    return this.content
  }

  refresh(): boolean {
    return true
  }

  destroy(): void {
    this.scope.stop()
  }

  private drawNumber(cell: HTMLElement, index: number, row: ShownRow | undefined): void {
    const { change, problem }: Partial<ShownRow> = row ?? {}
    cell.classList.toggle('has-problem', problem !== undefined)
    cell.title = problem ?? (change ? CHANGE_NAMES[change] : '')
    const mark = problem ? '!' : change && CHANGE_MARKS[change]
    this.content.textContent = `${mark ? `${mark} ` : ''}${index < 0 ? 'new' : index + 1}`
  }

  private drawValue(cell: HTMLElement, model: GridModel, index: number, place: number, row?: ShownRow): void {
    const { spec } = model.columns[place]
    const text = row ? textOf(spec, row.values[place]) : ''
    const isChanged = row?.stored !== undefined && row.stored[place] !== row.values[place]
    cell.classList.toggle('null-value', text === null)
    cell.classList.toggle('changed-value', isChanged)
    const spans = isChanged ? [] : model.pages.matchesAt(model.storedIndex(index), place)
    this.content.replaceChildren(
      ...drawnPieces(text ?? 'null', spans).map(({ text, matched }) => (matched ? markOf(text) : text)),
    )
  }
}
