<script setup lang="ts">
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { lintKeymap } from '@codemirror/lint'
import { searchKeymap } from '@codemirror/search'
import { EditorState, type Extension } from '@codemirror/state'
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from '@codemirror/view'
import { onActivated, onMounted, onUnmounted, useTemplateRef } from 'vue'
import type { TextPosition } from '../../../src-engine/errors'
import { editorTheme } from './editor-theme'
import { currentStatementLines, highlighting, rangeToRun, splitOf } from './script-view'
import { textInPlace } from './statement-range'
import { syntaxErrors } from './syntax-errors'

/** The editor reads a tab's text once, and owns it from then on. */
const props = defineProps<{ tab: { readonly text: string } }>()
const emit = defineEmits<{ edit: [text: string]; move: [line: number, column: number, selecting: boolean] }>()

const parent = useTemplateRef('parent')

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

const view = new EditorView({ doc: props.tab.text, extensions })

function announceCursor(): void {
  const { head, empty } = view.state.selection.main
  const line = view.state.doc.lineAt(head)
  emit('move', line.number, head - line.from + 1, !empty)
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

onActivated(announceCursor)
onMounted(() => {
  parent.value?.append(view.dom)
  announceCursor()
  view.focus()
})
onUnmounted(() => view.destroy())
defineExpose({ textToRun, reveal, focus: (): void => view.focus() })
</script>

<template>
  <div ref="parent" style="height: 100%" />
</template>
