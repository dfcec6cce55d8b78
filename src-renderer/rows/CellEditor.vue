<script setup lang="ts">
import { ArrowsDiagonal } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { computed, onUnmounted, shallowRef, useTemplateRef, watch, type CSSProperties } from 'vue'
import { IconButton, inputValue } from '../common'
import type { CellEdit } from './cell-edit'
import type { RowEditor } from './row-editor'
import { generatorOf } from './typed-value'

const LEAST_WIDTH = 330
/** With less room than this below the cell, the hint stands above it. */
const HINT_ROOM = 110

/** It lies over the element that `cell` gives, inside its own offset parent. */
const props = defineProps<{ edit: CellEdit; editor: RowEditor; cell: () => Element | undefined }>()
const emit = defineEmits<{ type: [text: string]; enlarge: [] }>()
const root = useTemplateRef('root')
const input = useTemplateRef('input')
const position = shallowRef<CSSProperties>({ opacity: 0, top: 0 })
const generator = computed(() => generatorOf(props.edit.column.type))

/** The grid gives no event for all that can move a cell. Once the cell has scrolled away, the editor stays put. */
function follow(): void {
  frame = requestAnimationFrame(follow)
  const [cell, area] = [props.cell(), root.value?.offsetParent].map((element) => element?.getBoundingClientRect())
  if (!cell || !area) return
  const width = Math.min(Math.max(cell.width, LEAST_WIDTH), area.width)
  const top = Math.max(0, Math.min(cell.top - area.top, area.height - cell.height))
  const isLow = area.height - top < HINT_ROOM && top > HINT_ROOM
  const next: CSSProperties = {
    left: `${Math.max(0, Math.min(cell.left - area.left, area.width - width))}px`,
    width: `${width}px`,
    ...(isLow
      ? { bottom: `${area.height - top - cell.height}px`, flexDirection: 'column-reverse' }
      : { top: `${top}px` }),
  }
  if (JSON.stringify(next) !== JSON.stringify(position.value)) position.value = next
}
let frame = requestAnimationFrame(follow)
onUnmounted(() => cancelAnimationFrame(frame))

function onKey(event: KeyboardEvent): void {
  const { key, code, shiftKey, altKey } = event
  if (event.isComposing) return
  if (key === 'Escape') props.editor.cancel()
  else if (key === 'Tab') props.editor.commit(shiftKey ? 'previous' : 'next')
  else if (key === 'Enter' && shiftKey) emit('enlarge')
  else if (key === 'Enter') props.editor.commit('cell')
  else if (altKey && code === 'KeyG' && generator.value) emit('type', generator.value.make(new Date()))
  else return
  event.preventDefault()
}

/** A field of one line would drop the line breaks of what is pasted. */
function onPaste(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData('text/plain') ?? ''
  if (!/[\r\n]/.test(pasted) || !input.value) return
  event.preventDefault()
  const { value, selectionStart, selectionEnd } = input.value
  emit('type', value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0))
  emit('enlarge')
}

/** An edit outlasts a visit to another window. */
function onBlur(): void {
  if (document.hasFocus() && !props.edit.large) props.editor.commit('away')
}

watch(
  [(): CellEdit => props.edit, input],
  () => {
    input.value?.focus({ preventScroll: true })
    if (props.edit.isUntouched) input.value?.select()
  },
  { flush: 'post' },
)
</script>

<template>
  <div ref="root" class="cell-editor" :class="{ wrong: edit.outcome.error }" :style="position">
    <input
      ref="input"
      :value="edit.text"
      :aria-label="`Value of ${edit.column.name}`"
      :aria-invalid="edit.outcome.error !== undefined"
      aria-describedby="cell-editor-hint"
      :placeholder="edit.outcome.error === undefined && edit.outcome.value === null ? 'null' : ''"
      spellcheck="false"
      autocomplete="off"
      @input="emit('type', inputValue($event))"
      @keydown="onKey"
      @paste="onPaste"
      @blur="onBlur"
    />
    <div class="help" @mousedown.prevent>
      <span id="cell-editor-hint" class="spacer hint" role="status" aria-label="Hint">{{
        edit.hint || 'Enter keeps it, Tab goes on'
      }}</span>
      <NButton v-if="generator" size="tiny" title="Alt+G" @click="emit('type', generator.make(new Date()))">
        {{ generator.label }}
      </NButton>
      <NButton v-if="!edit.nullObstacle" size="tiny" @click="editor.commitNull()">Null</NButton>
      <IconButton :icon="ArrowsDiagonal" label="Larger editor (Shift+Enter)" @click="emit('enlarge')" />
    </div>
  </div>
</template>

<style scoped>
.cell-editor {
  --tone: var(--accent);
  position: absolute;
  z-index: 2;
  display: flex;
  flex-direction: column;
  background: var(--panel);
  box-shadow:
    0 0 0 1px var(--border),
    0 4px 12px rgb(0 0 0 / 18%);
}
.wrong {
  --tone: var(--danger);
}
input,
input:focus-visible {
  height: 24px;
  padding: 0 10px;
  border: 0;
  outline: 2px solid var(--tone);
  outline-offset: -2px;
  background: var(--surface);
  color: var(--text);
  font: 12px var(--mono);
}
input::placeholder {
  font: italic 12px var(--sans);
}
.help {
  display: flex;
  align-items: center;
  gap: 4px;
  padding: 4px 4px 4px 10px;
}
.hint {
  color: var(--muted);
  font-size: 11px;
  overflow-wrap: anywhere;
}
.wrong .hint {
  color: var(--danger);
}
</style>
