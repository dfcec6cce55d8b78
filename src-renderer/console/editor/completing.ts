import {
  acceptCompletion,
  autocompletion,
  insertCompletionText,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete'
import type { Extension } from '@codemirror/state'
import { EditorView, keymap, type ViewUpdate } from '@codemirror/view'
import { complete, type CompletionOption } from '../../../src-engine/complete'
import type { ScriptStatement } from '../../../src-engine/cql'
import type { Schema } from '../../../src-engine/schema'
import { schemaAfter } from './script-schema'
import { splitOf } from './script-view'
import { rangeOf } from './statement-range'

/** In a longer script, offers come only on Ctrl+Space, since each reads the text from its start. */
const LONGEST_UNASKED = 200_000

export interface Names {
  schema(): Schema
  keyspace(): string | undefined
}

/** The list scrolls, and what scrolls must be able to take the keyboard. */
const focusableList = EditorView.updateListener.of(({ view }: ViewUpdate) =>
  view.dom.querySelector('.cm-tooltip-autocomplete > ul')?.setAttribute('tabindex', '0'),
)

/** Offers what fits at the cursor: after a letter, a dot or an opening quote, and on Ctrl+Space. */
export function completing(names: Names): Extension {
  function offers(context: CompletionContext): CompletionResult | null {
    const { state, pos, explicit } = context
    if (!explicit && (state.doc.length > LONGEST_UNASKED || !context.matchBefore(/[\w.'"]/))) return null
    const { script, statements } = splitOf(state)
    const earlier = statements.filter((one: ScriptStatement) => one.complete && rangeOf(one).to <= pos)
    const keyspace = names.keyspace()
    const { from, to, options } = complete(script, pos, schemaAfter(earlier, names.schema(), keyspace), keyspace)
    const typed = state.sliceDoc(from, to).toLowerCase()
    // After a whole word, Enter must start a new line.
    if (!explicit && options.some(({ label }: CompletionOption) => label.toLowerCase() === typed)) return null
    const offerOf = ({ label, insert, kind, detail = kind }: CompletionOption): Completion => ({
      label,
      detail,
      boost: kind === 'keyword' ? 0 : kind === 'function' ? -1 : 1,
      apply: (view: EditorView, _: Completion, start: number, end: number): void =>
        view.dispatch(insertCompletionText(view.state, insert, start, end + to - pos)),
    })
    const fits = ({ label }: CompletionOption): boolean =>
      explicit || label.toLowerCase().includes(state.sliceDoc(from, pos).toLowerCase())
    return { from, options: options.filter(fits).map(offerOf) }
  }

  return [
    autocompletion({ override: [offers], icons: false, interactionDelay: 0 }),
    focusableList,
    keymap.of([{ key: 'Tab', run: acceptCompletion }]),
  ]
}
