<script setup lang="ts">
import { standardKeymap } from '@codemirror/commands'
import { searchKeymap } from '@codemirror/search'
import { EditorState } from '@codemirror/state'
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'
import { onMounted, onUnmounted, useTemplateRef, watch } from 'vue'
import { editorTheme, highlighting } from '../console/editor'

const props = defineProps<{ text: string }>()
const parent = useTemplateRef('parent')

const view = new EditorView({
  doc: props.text,
  extensions: [
    lineNumbers(),
    highlightSpecialChars(),
    highlighting,
    editorTheme,
    EditorView.lineWrapping,
    EditorState.readOnly.of(true),
    // Lines are numbered as the engine's notes number them.
    EditorState.lineSeparator.of('\n'),
    EditorView.contentAttributes.of({ 'aria-label': 'Schema script', tabindex: '0' }),
    keymap.of([...searchKeymap, ...standardKeymap]),
  ],
})

function selectLine(number: number): void {
  const { from, to } = view.state.doc.line(number)
  view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: 'center' }) })
  view.focus()
}

watch(
  () => props.text,
  (insert: string) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
)
onMounted(() => parent.value?.append(view.dom))
onUnmounted(() => view.destroy())
defineExpose({ selectLine })
</script>

<template>
  <div ref="parent" />
</template>
