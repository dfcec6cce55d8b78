<script setup lang="ts">
import { Plus, Refresh, Trash } from '@vicons/tabler'
import { NButton, NIcon } from 'naive-ui'
import { computed } from 'vue'
import { printQualifiedName, quoteName } from '../../src-engine/cql'
import type { TableDefinition } from '../../src-engine/schema'
import { excerpt } from '../../src-engine/types'
import { MOD_KEY } from '../common'
import type { RowEditor } from './row-editor'
import { exampleLiteral } from './typed-value'

const props = defineProps<{ table: TableDefinition; filter: string; editor: RowEditor }>()
defineEmits<{ load: [] }>()

const typed = defineModel<string>({ required: true })
const example = computed(() => {
  const [{ name, type }] = props.table.columns
  return `${quoteName(name)} = ${excerpt(exampleLiteral(type))}`
})
</script>

<template>
  <form class="bar toolbar" role="search" aria-label="Rows to show" @submit.prevent="$emit('load')">
    <strong class="clipped name">{{ printQualifiedName(table) }}</strong>
    <label class="filter field">
      <span>WHERE</span>
      <input
        v-model="typed"
        :placeholder="`Every row, or for example ${example}`"
        spellcheck="false"
        autocomplete="off"
      />
    </label>
    <NButton size="small" attr-type="submit" :title="`${MOD_KEY}+Enter`">
      <template #icon><NIcon :component="Refresh" :size="14" aria-hidden="true" /></template>
      {{ typed.trim() === filter ? 'Refresh' : 'Filter' }}
    </NButton>
    <template v-if="!table.view">
      <NButton size="small" title="Alt+N" :disabled="!editor.addRow.enabled?.()" @click="editor.addRow.run()">
        <template #icon><NIcon :component="Plus" :size="14" aria-hidden="true" /></template>
        Add a row
      </NButton>
      <NButton
        size="small"
        title="Mark the selected rows, or the current one, for deletion (Delete)"
        :disabled="!editor.deleteRows.enabled?.()"
        @click="editor.deleteRows.run()"
      >
        <template #icon><NIcon :component="Trash" :size="14" aria-hidden="true" /></template>
        Delete
      </NButton>
    </template>
  </form>
</template>

<style scoped>
.toolbar {
  height: 40px;
  padding: 0 12px;
  border-bottom: 1px solid var(--border);
}
.name {
  max-width: 25%;
  margin-right: 4px;
}
.filter {
  display: flex;
  flex: 1;
  align-items: center;
  min-width: 0;
  height: 28px;
  padding: 0 0 0 8px;
  font: 12px var(--mono);
}
.filter:focus-within {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
.filter span {
  color: var(--syntax-keyword);
}
.filter input {
  flex: 1;
  min-width: 0;
  height: 100%;
  padding: 0 8px;
  border: 0;
  outline: 0;
  background: none;
  color: inherit;
  font: inherit;
}
</style>
