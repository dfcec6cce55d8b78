<script setup lang="ts">
import { computed } from 'vue'
import { allTables, type ColumnDefinition, type Schema, type TableDefinition } from '../../src-engine/schema'
import { typeName } from '../../src-engine/types'
import type { PlaceNames } from './wizard-form'

const KINDS = { partition: ', partition key', clustering: ', clustering', static: ', static', regular: '' }

const props = defineProps<{ schema: Schema; names: PlaceNames; fixed: boolean }>()
const emit = defineEmits<{ pick: [names: PlaceNames] }>()

const tables = computed(() => allTables(props.schema).filter(({ view }: TableDefinition) => !view))
const table = computed({
  get: () => tables.value.find(({ keyspace, name }) => keyspace === props.names.keyspace && name === props.names.table),
  set: (chosen) => emit('pick', { keyspace: chosen?.keyspace, table: chosen?.name }),
})
const column = computed({
  get: () => table.value?.columns.find(({ name }: ColumnDefinition) => name === props.names.column)?.name,
  set: (name) => emit('pick', { ...props.names, column: name }),
})
</script>

<template>
  <div class="line places">
    <label class="line">
      <span class="heading">Table</span>
      <select v-model="table" class="field" aria-label="Table" :disabled="fixed">
        <option :value="undefined" disabled>Choose a table</option>
        <option v-for="one in tables" :key="one.id" :value="one">{{ one.keyspace }}.{{ one.name }}</option>
      </select>
    </label>
    <label class="line">
      <span class="heading">Column</span>
      <select v-model="column" class="field" aria-label="Column" :disabled="fixed || !table">
        <option :value="undefined" disabled>Choose a column</option>
        <option v-for="{ id, name, type, kind } in table?.columns" :key="id" :value="name">
          {{ name }} ({{ typeName(type) }}{{ KINDS[kind] }})
        </option>
      </select>
    </label>
  </div>
</template>

<style scoped>
.places.places {
  gap: 18px;
}
label {
  flex: 1;
}
select {
  flex: 1;
  width: 0;
}
</style>
