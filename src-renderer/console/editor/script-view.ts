import { RangeSetBuilder, type EditorState, type Text } from '@codemirror/state'
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from '@codemirror/view'
import { splitScript, tokenize, type ScriptStatement, type Token } from '../../../src-engine/cql'
import { statementAt, type TextRange } from './statement-range'

/** A longer script is not split again at each keystroke, so its current statement is not marked. */
const LONGEST_MARKED_SCRIPT = 100_000

interface SplitScript {
  readonly script: string
  readonly statements: readonly ScriptStatement[]
}

const splits = new WeakMap<Text, SplitScript>()

export function splitOf({ doc }: EditorState): SplitScript {
  let split = splits.get(doc)
  if (!split) {
    const script = doc.toString()
    splits.set(doc, (split = { script, statements: splitScript(script) }))
  }
  return split
}

/** What Run runs: the selection, or else the statement at the cursor. */
export function rangeToRun(state: EditorState): TextRange | undefined {
  const { main } = state.selection
  const { script, statements } = splitOf(state)
  return main.empty ? statementAt(script, statements, main.head) : main
}

/** Colours the visible text by the engine's tokens. It starts from the nearest semicolon that it has seen above. */
class Highlighter {
  decorations: DecorationSet
  /** Rising offsets at which the scanner is known to stand between tokens. */
  private starts: number[] = [0]

  constructor(view: EditorView) {
    this.decorations = this.highlight(view)
  }

  update({ view, changes, docChanged, viewportChanged }: ViewUpdate): void {
    changes.iterChangedRanges((from: number) => (this.starts = this.starts.filter((start: number) => start <= from)))
    if (docChanged || viewportChanged) this.decorations = this.highlight(view)
  }

  private highlight({ state, viewport }: EditorView): DecorationSet {
    const from = this.starts.findLast((start: number) => start <= viewport.from) ?? 0
    const text = state.sliceDoc(from, viewport.to)
    const marks = new RangeSetBuilder<Decoration>()
    tokenize(text).forEach(({ kind, start, end }: Token) => {
      const endsStatement = kind === 'symbol' && text[start] === ';'
      if (endsStatement && from + end > this.starts[this.starts.length - 1]) this.starts.push(from + end)
      if (from + end > viewport.from && kind !== 'name' && kind !== 'symbol') {
        marks.add(from + start, from + end, Decoration.mark({ class: `cql-${kind}` }))
      }
    })
    return marks.finish()
  }
}

export const highlighting = ViewPlugin.fromClass(Highlighter, { decorations: ({ decorations }) => decorations })

const CURRENT_LINE = Decoration.line({ class: 'cql-current' })

/** Tints the lines of the statement that Run would run. */
export function currentStatementLines({ state, viewport }: EditorView): DecorationSet {
  const marked = state.selection.main.empty && state.doc.length <= LONGEST_MARKED_SCRIPT
  const range = marked ? rangeToRun(state) : undefined
  if (!range) return Decoration.none
  const lines = new RangeSetBuilder<Decoration>()
  for (let at = Math.max(range.from, viewport.from); at <= Math.min(range.to, viewport.to);) {
    const line = state.doc.lineAt(at)
    lines.add(line.from, line.from, CURRENT_LINE)
    at = line.to + 1
  }
  return lines.finish()
}
