<script setup lang="ts">
import { ArrowBackUp, Plus, Trash, X } from '@vicons/tabler'
import { NButton, NIcon } from 'naive-ui'
import { nextTick, useTemplateRef } from 'vue'
import { printType } from '../../src-engine/cql'
import type { ColumnKind } from '../../src-engine/schema'
import { IconButton, inputValue } from '../common'
import DragGrip from './DragGrip.vue'
import { changeColumn, isAdded, isRenamed, newColumn, placeOf, type ColumnDesign } from './model/columns'
import { roleOf, type KeyDesign } from './model/key'
import { hasError, type Remark } from './model/review'
import RemarkList from './RemarkList.vue'
import RoleMenu from './RoleMenu.vue'
import TypeBuilder from './TypeBuilder.vue'

/** The columns of a table or, with no `primaryKey`, the fields of a user type. `roles` are those that a new one can take. */
const props = defineProps<{
  primaryKey?: KeyDesign
  roles?: readonly ColumnKind[]
  userTypes?: readonly string[]
  remarks: readonly Remark[]
  readonly?: boolean
}>()
const columns = defineModel<readonly ColumnDesign[]>({ required: true })
const emit = defineEmits<{ role: [id: string, role: ColumnKind]; remove: [column: ColumnDesign] }>()

const root = useTemplateRef('root')
const what = props.primaryKey ? 'column' : 'field'

function isKey(column: ColumnDesign): boolean {
  return props.primaryKey !== undefined && ['partition', 'clustering'].includes(roleOf(props.primaryKey, column))
}

/** Cassandra renames a table's key columns, and any field. */
function isRenamable(column: ColumnDesign): boolean {
  return !props.readonly && (isAdded(column) || !props.primaryKey || isKey(column))
}

function nameOf({ name }: ColumnDesign, place: number): string {
  return name || `${what} ${place + 1}`
}

function change({ id }: ColumnDesign, changed: Partial<ColumnDesign>): void {
  columns.value = changeColumn(columns.value, id, changed)
}

/** Where the row has no name to edit or is past the last, the focus goes to the button that adds one. */
async function focusRow(place: number): Promise<void> {
  await nextTick()
  const row = root.value?.querySelectorAll('.row')[place]
  ;(row?.querySelector<HTMLElement>('.name input') ?? root.value?.querySelector<HTMLElement>('.add'))?.focus()
}

function add(): void {
  const place = columns.value.length
  columns.value = [...columns.value, newColumn(columns.value)]
  void focusRow(place)
}

function goOn({ isComposing }: KeyboardEvent, place: number): void {
  if (isComposing) return
  if (place < columns.value.length - 1) void focusRow(place + 1)
  else if (columns.value[place].name !== '') add()
}

function remove(column: ColumnDesign, place: number): void {
  emit('remove', column)
  void focusRow(place)
}
</script>

<template>
  <section ref="root">
    <h2 class="section-title">{{ primaryKey ? 'Columns' : 'Fields' }}</h2>
    <ul :class="{ keyed: primaryKey, draggable: roles?.includes('partition') }">
      <li v-for="(column, place) in columns" :key="column.id" class="row" :class="{ dropped: column.dropped }">
        <DragGrip v-if="roles?.includes('partition')" :id="column.id" />
        <div class="name drag-picture">
          <input
            v-if="isRenamable(column)"
            class="field mono"
            spellcheck="false"
            placeholder="name"
            :value="column.name"
            :aria-label="`Name of ${what} ${place + 1}`"
            :aria-invalid="hasError(remarks, placeOf(column))"
            @input="change(column, { name: inputValue($event) })"
            @keydown.enter.exact="goOn($event, place)"
          />
          <code v-else class="fixed">{{ column.name }}</code>
        </div>
        <TypeBuilder
          v-if="isAdded(column)"
          :model-value="column.type"
          :label="`Type of ${nameOf(column, place)}`"
          :user-types="userTypes"
          :must-freeze="isKey(column)"
          @update:model-value="change(column, { type: $event })"
        />
        <div v-else>
          <code class="fixed">{{ printType(column.type) }}</code>
          <span v-if="column.dropped" class="tag">to be dropped</span>
          <span v-else-if="isRenamed(column)" class="tag">was {{ column.storedAs }}</span>
        </div>
        <RoleMenu
          v-if="primaryKey"
          :model-value="roleOf(primaryKey, column)"
          :label="`Role of ${nameOf(column, place)}`"
          :roles="isAdded(column) ? (roles ?? []) : []"
          @update:model-value="emit('role', column.id, $event)"
        />
        <IconButton
          v-if="isAdded(column)"
          :icon="X"
          :label="`Remove ${nameOf(column, place)}`"
          @click="remove(column, place)"
        />
        <IconButton
          v-else-if="!isRenamable(column) && !readonly"
          :icon="column.dropped ? ArrowBackUp : Trash"
          :label="`${column.dropped ? 'Keep' : 'Drop'} ${column.name}`"
          @click="change(column, { dropped: column.dropped ? undefined : true })"
        />
        <RemarkList class="said" :remarks="remarks" :place="placeOf(column)" />
      </li>
    </ul>
    <NButton v-if="!readonly" class="add" size="small" @click="add">
      <template #icon><NIcon :component="Plus" :size="14" aria-hidden="true" /></template>
      Add a {{ what }}
    </NButton>
  </section>
</template>

<style scoped>
.row {
  display: grid;
  grid-template-columns: minmax(90px, 26%) minmax(0, 1fr) 26px;
  align-items: start;
  column-gap: 6px;
  padding: 2px 0;
}
.keyed .row {
  grid-template-columns: minmax(90px, 22%) minmax(0, 1fr) 124px 26px;
}
.draggable .row {
  grid-template-columns: 16px minmax(90px, 22%) minmax(0, 1fr) 124px 26px;
}
.name input {
  width: 100%;
}
.fixed {
  display: inline-block;
  padding: 4px 7px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.dropped .fixed {
  color: var(--danger);
  text-decoration: line-through;
}
.tag {
  color: var(--muted);
  font-size: 12px;
}
.row > .n-button {
  margin-top: 2px;
}
.said {
  grid-column: 1 / -1;
}
.draggable .said {
  grid-column-start: 2;
}
</style>
