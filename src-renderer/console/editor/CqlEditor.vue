<script setup lang="ts">
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { lintKeymap } from '@codemirror/lint'
import { searchKeymap } from '@codemirror/search'
import { EditorState, type Extension, type StateEffect } from '@codemirror/state'
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from '@codemirror/view'
import { onMounted, onUnmounted, useTemplateRef, watch } from 'vue'
import type { TextPosition } from '../../../src-engine/errors'
import type { SavedTab } from '../../../src-main/workbench/api'
import { editorTheme } from './editor-theme'
import { currentStatementLines, highlighting, rangeToRun, splitOf } from './script-view'
import { textInPlace } from './statement-range'
import { syntaxErrors } from './syntax-errors'

/** The editor reads a tab's text once, and owns it from then on. */
const props = defineProps<{ tab: SavedTab }>()
const emit = defineEmits<{ edit: [text: string]; move: [line: number, column: number, selecting: boolean] }>()

const parent = useTemplateRef('parent')
/** The undo history, selection and scroll position of the tabs that are not shown. */
const hidden = new WeakMap<SavedTab, { state: EditorState; scroll: StateEffect<unknown> }>()

const extensions: Extension = [
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  highlighting,
  syntaxErrors,
  editorTheme,
  placeholder('Write CQL here'),
  EditorView.lineWrapping,
  EditorView.decorations.of(currentStatementLines),
  EditorView.contentAttributes.of({ 'aria-label': 'CQL' }),
  EditorState.languageData.of(() => [{ commentTokens: { line: '--' } }]),
  // Mod-Enter belongs to the console, which runs the statement.
  keymap.of([
    ...searchKeymap,
    ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
    ...historyKeymap,
    ...lintKeymap,
  ]),
  EditorView.updateListener.of(({ docChanged, selectionSet, state }: ViewUpdate) => {
    if (docChanged) emit('edit', state.doc.toString())
    if (docChanged || selectionSet) announceCursor()
  }),
]

const view = new EditorView()

function announceCursor(): void {
  const { head, empty } = view.state.selection.main
  const line = view.state.doc.lineAt(head)
  emit('move', line.number, head - line.from + 1, !empty)
}

function show(tab: SavedTab, previous?: SavedTab): void {
  if (previous) hidden.set(previous, { state: view.state, scroll: view.scrollSnapshot() })
  const kept = hidden.get(tab)
  view.setState(kept?.state ?? EditorState.create({ doc: tab.text, extensions }))
  view.dispatch({ effects: kept?.scroll ?? EditorView.scrollIntoView(0) })
  announceCursor()
}

/** The selection, or else the statement at the cursor. */
function textToRun(): string {
  const range = rangeToRun(view.state)
  return range ? textInPlace(splitOf(view.state).script, range) : ''
}

function reveal({ line, column }: TextPosition): void {
  const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines))
  view.dispatch({ selection: { anchor: Math.min(to, from + column - 1) }, scrollIntoView: true })
  view.focus()
}

watch(() => props.tab, show)
onMounted(() => {
  parent.value?.append(view.dom)
  show(props.tab)
  view.focus()
})
onUnmounted(() => view.destroy())
defineExpose({ textToRun, reveal, focus: (): void => view.focus() })
</script>

<template>
  <div ref="parent" style="height: 100%" />
</template>
