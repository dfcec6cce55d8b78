<script setup lang="ts">
import { defaultKeymap, history, historyKeymap, toggleComment } from '@codemirror/commands'
import { forceLinting } from '@codemirror/lint'
import { openSearchPanel, searchKeymap } from '@codemirror/search'
import { EditorState, MapMode, type Extension } from '@codemirror/state'
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from '@codemirror/view'
import { tooltips, type Command, type ViewUpdate } from '@codemirror/view'
import { computed, onActivated, onDeactivated, onMounted, onUnmounted, shallowRef, useTemplateRef, watch } from 'vue'
import type { TextPosition } from '../../../src-engine/errors'
import type { Fix, Problem, Span } from '../../../src-engine/query/calls/check-api'
import type { Schema } from '../../../src-engine/schema'
import { useCommands, type CommandSpec } from '../../common'
import { useWorkspaceStore } from '../../workspace'
import type { Move, ScriptMarker } from '../bind/markers'
import { editorText } from '../files/script-file'
import { checking, recheck, type Findings } from './checking'
import { completing } from './completing'
import { editorTheme } from './editor-theme'
import { neighbourOf, problemAt } from './problem-at'
import ProblemBar from './ProblemBar.vue'
import { currentStatementLines, highlighting, rangeToRun } from './script-view'

/** A `text` that differs from the last that was edited here takes its place. */
const props = defineProps<{ text: string; schema: Schema; keyspace: string | undefined }>()
const emit = defineEmits<{
  edit: [text: string, move: Move]
  move: [line: number, column: number, selecting: boolean]
  markers: [markers: readonly ScriptMarker[]]
}>()

const workspace = useWorkspaceStore()
const parent = useTemplateRef('parent')
const bar = useTemplateRef('bar')
const findings = shallowRef<Findings>()
let edited = props.text

const names = { schema: (): Schema => props.schema, keyspace: (): string | undefined => props.keyspace }
const extensions: Extension = [
  lineNumbers(),
  history(),
  // A draft's literal may hold a CRLF. Were it made one character, the editor's offsets would not be those of `text`.
  EditorState.lineSeparator.of('\n'),
  EditorView.clipboardInputFilter.of(editorText),
  highlightSpecialChars(),
  highlighting,
  checking({ keyspace: names.keyspace, found, fix }),
  completing(names),
  tooltips({ tooltipSpace: () => ({ top: 0, left: 0, bottom: innerHeight, right: innerWidth }) }),
  editorTheme,
  placeholder('Write CQL here'),
  EditorView.lineWrapping,
  EditorView.decorations.of(currentStatementLines),
  EditorView.contentAttributes.of({ 'aria-label': 'CQL', tabindex: '0' }),
  EditorState.languageData.of(() => [{ commentTokens: { line: '--' } }]),
  // Mod-Enter belongs to the console, which runs the statement.
  keymap.of([...searchKeymap, ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap]),
  EditorView.updateListener.of(({ docChanged, selectionSet, changes, state }: ViewUpdate) => {
    const move: Move = (offset) => (offset < changes.length ? changes.mapPos(offset, 1, MapMode.TrackAfter) : null)
    if (docChanged) emit('edit', (edited = state.doc.toString()), move)
    if (!docChanged && !selectionSet) return
    current.value = state
    announceCursor()
  }),
]

const view = new EditorView({ doc: props.text, extensions })
const current = shallowRef(view.state)
const stale = computed(() => findings.value?.doc !== current.value.doc)
/** The selection, or else the statement at the cursor. */
const part = computed((): Span | undefined => rangeToRun(current.value))
/** It stays as it is while the text is ahead of the findings. */
const problem = shallowRef<Problem>()

function found(latest: Findings): void {
  if (latest.doc !== view.state.doc) return
  findings.value = latest
  emit('markers', latest.markers)
}

function fix(chosen: Fix, source: Findings | undefined): void {
  if (chosen.kind === 'index') {
    const { keyspace, table, column } = chosen
    return void workspace.open({ screen: 'index-wizard', keyspace, table, column })
  }
  if (source?.doc === view.state.doc) view.dispatch({ changes: chosen.edits, userEvent: 'input.fix' })
  forceLinting(view)
  view.focus()
}

function announceCursor(): void {
  const { head, empty } = view.state.selection.main
  const line = view.state.doc.lineAt(head)
  emit('move', line.number, head - line.from + 1, !empty)
}

function reveal({ line, column }: TextPosition): void {
  const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines))
  view.dispatch({ selection: { anchor: Math.min(to, from + column - 1) }, scrollIntoView: true })
  view.focus()
}

function perform(command: Command): void {
  view.focus()
  command(view)
}

function goToProblem(forward: boolean): void {
  const all = stale.value ? [] : (findings.value?.problems ?? [])
  const next = neighbourOf(all, view.state.selection.main.head, forward)
  if (next) view.dispatch({ selection: { anchor: next.from }, scrollIntoView: true })
  view.focus()
}

function checkAgain(): void {
  view.dispatch({ effects: recheck.of(null) })
}

useCommands((): CommandSpec[] => {
  const fixes = (stale.value ? undefined : problem.value?.fixes) ?? []
  const hasProblems = (): boolean => Boolean(findings.value?.problems.length)
  return [
    ...fixes.map((one: Fix) => ({ title: `Fix: ${one.label}`, run: (): void => fix(one, findings.value) })),
    { title: 'Go to the fixes', keys: 'CmdOrCtrl+.', enabled: () => fixes.length > 0, run: () => bar.value?.focus() },
    { title: 'Go to the next problem', keys: 'F8', enabled: hasProblems, run: () => goToProblem(true) },
    { title: 'Go to the previous problem', keys: 'Shift+F8', enabled: hasProblems, run: () => goToProblem(false) },
    { title: 'Find and replace', keys: 'CmdOrCtrl+F', run: () => perform(openSearchPanel) },
    { title: 'Comment the lines out or in', keys: 'CmdOrCtrl+/', run: () => perform(toggleComment) },
  ]
})

watch([findings, current], ([known, { doc, selection }]) => {
  if (known?.doc === doc) problem.value = problemAt(known.problems, selection.main.head, part.value)
})
watch(
  () => props.text,
  (insert: string) => insert !== edited && view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
)
/** A hidden console is checked when it is next shown. */
const following = watch([names.schema, names.keyspace], checkAgain)
onDeactivated(following.pause)
onActivated(() => {
  following.resume()
  announceCursor()
})
onMounted(() => {
  parent.value?.append(view.dom)
  announceCursor()
  forceLinting(view)
  view.focus()
})
onUnmounted(() => view.destroy())
defineExpose({ part, reveal, focus: (): void => view.focus() })
</script>

<template>
  <div class="column spacer">
    <div ref="parent" class="text" />
    <ProblemBar
      ref="bar"
      :findings="findings"
      :problem="problem"
      :stale="stale"
      @fix="fix($event, findings)"
      @next="goToProblem(true)"
      @leave="view.focus()"
    />
  </div>
</template>

<style scoped>
.text {
  flex: 1;
  min-height: 0;
}
</style>
