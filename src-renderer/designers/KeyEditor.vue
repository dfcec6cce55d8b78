<script setup lang="ts">
import { SortAscending, SortDescending, X } from '@vicons/tabler'
import { NIcon } from 'naive-ui'
import { nextTick, ref, useId, useTemplateRef } from 'vue'
import { KeyMark } from '../common'
import { carriesColumn, draggedColumn, startDrag } from './column-drag'
import type { ColumnDesign } from './model/columns'
import { stepInKey, type KeyDesign, type KeyPart, type Shape } from './model/key'
import type { Remark } from './model/review'
import RemarkList from './RemarkList.vue'

const PARTS: Readonly<Record<KeyPart, { title: string; empty: string }>> = {
  partition: { title: 'Partition key', empty: 'Drag a column here. It groups the rows.' },
  clustering: { title: 'Clustering order', empty: 'Drag columns here. They sort a partition’s rows.' },
}

const props = defineProps<{ primaryKey: KeyDesign; shape: Shape; remarks: readonly Remark[] }>()
/** A move with no part takes the column out of the key. */
const emit = defineEmits<{ move: [id: string, part?: KeyPart, before?: string]; reverse: [id: string] }>()

const root = useTemplateRef('root')
const hintId = useId()
/** Where the column that is being dragged would land. */
const target = ref<{ part: KeyPart; before?: string }>()

function nameOf({ name }: ColumnDesign): string {
  return name || 'unnamed'
}

function aim(event: DragEvent, part: KeyPart): void {
  if (!carriesColumn(event)) return
  event.preventDefault()
  const chips = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('.chip')]
  const next = chips.find((chip) => {
    const { left, width, top, bottom } = chip.getBoundingClientRect()
    const middle = event.clientX < left + width / 2
    return event.clientY < bottom + 2 && (middle || (event.clientY < top - 2 && chip.offsetTop > chips[0].offsetTop))
  })
  target.value = { part, before: next?.dataset.id }
}

function drop(event: DragEvent, part: KeyPart): void {
  aim(event, part)
  const id = draggedColumn(event)
  if (id) emit('move', id, part, target.value?.before)
  target.value = undefined
}

/** A column that changes parts gets a new element. After one that leaves the key, the first that stays has the focus. */
async function move(id: string, part?: KeyPart, before?: string): Promise<void> {
  emit('move', id, part, before)
  await nextTick()
  const chips = [...(root.value?.querySelectorAll<HTMLElement>('.chip') ?? [])]
  ;(chips.find(({ dataset }) => dataset.id === id) ?? chips.at(0))?.querySelector('button')?.focus()
}

function step(id: string, distance: -1 | 1): void {
  const to = stepInKey(props.primaryKey, id, distance)
  if (to) void move(id, to.part, to.before)
}
</script>

<template>
  <section ref="root">
    <div class="parts">
      <div v-for="({ title, empty }, part) in PARTS" :key="part" class="part">
        <h2 class="section-title line"><KeyMark :kind="part" aria-hidden="true" />{{ title }}</h2>
        <div
          class="zone"
          :class="{ aimed: target?.part === part }"
          role="group"
          :aria-label="title"
          @dragenter="aim($event, part)"
          @dragover="aim($event, part)"
          @dragleave="target = undefined"
          @drop="drop($event, part)"
        >
          <span
            v-for="column in shape[part]"
            :key="column.id"
            class="chip"
            :class="{ yielding: target?.before === column.id }"
            :data-id="column.id"
            draggable="true"
            @dragstart="startDrag($event, column.id)"
          >
            <button
              type="button"
              class="plain-button mono clipped name"
              :aria-describedby="hintId"
              @keydown.left.exact.prevent="step(column.id, -1)"
              @keydown.right.exact.prevent="step(column.id, 1)"
              @keydown.delete="move(column.id)"
            >
              {{ nameOf(column) }}
            </button>
            <button
              v-if="'descending' in column"
              type="button"
              class="plain-button order"
              title="Reverse the order"
              :aria-label="`${column.descending ? 'DESC' : 'ASC'}, the order of ${nameOf(column)}`"
              @click="emit('reverse', column.id)"
            >
              <NIcon :component="column.descending ? SortDescending : SortAscending" :size="13" aria-hidden="true" />
              {{ column.descending ? 'DESC' : 'ASC' }}
            </button>
            <button
              type="button"
              class="plain-button"
              title="Take out of the key"
              :aria-label="`Take ${nameOf(column)} out of the key`"
              @click="move(column.id)"
            >
              <NIcon :component="X" :size="12" aria-hidden="true" />
            </button>
          </span>
          <span v-if="shape[part].length === 0" class="hint">{{ empty }}</span>
        </div>
      </div>
    </div>
    <p :id="hintId" class="hint keys"><kbd>←</kbd> <kbd>→</kbd> move it, <kbd>Delete</kbd> takes it out</p>
    <RemarkList :remarks="remarks" place="key" />
  </section>
</template>

<style scoped>
section {
  position: relative;
}
/* It comes and goes with the focus, so it must move nothing that is about to be clicked. */
.keys {
  position: absolute;
  top: calc(100% + 8px);
  right: 0;
}
.parts {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  gap: 10px;
}
.part {
  display: flex;
  flex-direction: column;
  gap: 6px;
}
.zone {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  align-content: center;
  align-items: center;
  gap: 4px;
  min-height: 38px;
  padding: 5px 6px;
  border: 1px dashed var(--muted);
  border-radius: 6px;
}
.aimed {
  border: 1px solid var(--accent);
  background: var(--current);
}
.chip {
  display: flex;
  max-width: 100%;
  height: 24px;
  border-radius: 5px;
  background: var(--selected);
}
.yielding {
  box-shadow: -3px 0 0 var(--accent);
}
.chip button {
  display: flex;
  align-items: center;
  gap: 2px;
  padding: 0 6px;
  border-radius: 5px;
}
.chip .name {
  display: block;
  cursor: grab;
}
.chip button:not(.name):hover {
  background: var(--hover);
}
.order {
  font-size: 11px;
}
section:not(:has(.name:focus-visible)) .keys {
  display: none;
}
</style>
