<script setup lang="ts">
import { computed } from 'vue'
import type { ImportPlan } from '../../src-engine/query/calls/import-api'
import { findKeyspace, type Schema } from '../../src-engine/schema'
import { inputValue } from '../common'
import { withDestination, withOptions, type Destination, type ImportForm } from './import-form'
import ReadingOptions from './ReadingOptions.vue'

const props = defineProps<{ schema: Schema; plan: ImportPlan | undefined }>()
const form = defineModel<ImportForm>({ required: true })

const destination = computed(() => form.value.destination)
/** The import makes a keyspace that has been dropped meanwhile. */
const isNewKeyspace = computed(
  () => destination.value.newKeyspace || !findKeyspace(props.schema, destination.value.keyspace),
)
const tables = computed(() => {
  const { keyspace, newKeyspace } = destination.value
  return newKeyspace ? [] : (findKeyspace(props.schema, keyspace)?.tables.filter(({ view }) => !view) ?? [])
})

function go(change: Partial<Destination>): void {
  form.value = withDestination(form.value, { ...destination.value, ...change })
}

/** The empty name stands for a new one. */
function chooseKeyspace(keyspace: string): void {
  const { table, newTable } = destination.value
  go({ keyspace, newKeyspace: keyspace === '', table: newTable ? table : undefined, newTable: true })
}

function chooseTable(table: string): void {
  go({ table: table || undefined, newTable: table === '' })
}

function toggle(flag: 'overwrite' | 'skipRejected'): void {
  form.value = { ...form.value, [flag]: !form.value[flag] }
}
</script>

<template>
  <div class="settings">
    <fieldset>
      <legend class="section-title">Into</legend>
      <label class="setting">
        <span>Keyspace</span>
        <select
          class="field"
          :value="isNewKeyspace ? '' : destination.keyspace"
          @change="chooseKeyspace(inputValue($event))"
        >
          <option value="">A new keyspace</option>
          <option v-for="{ name } in schema.keyspaces" :key="name" :value="name">{{ name }}</option>
        </select>
      </label>
      <div v-if="isNewKeyspace" class="setting">
        <span />
        <input
          class="field"
          aria-label="Name of the new keyspace"
          placeholder="its name"
          spellcheck="false"
          :value="destination.keyspace"
          @input="go({ keyspace: inputValue($event), newKeyspace: true })"
        />
      </div>
      <label class="setting">
        <span>Table</span>
        <select
          class="field"
          :value="destination.newTable ? '' : destination.table"
          @change="chooseTable(inputValue($event))"
        >
          <option value="">A new table</option>
          <option v-for="{ name } in tables" :key="name" :value="name">{{ name }}</option>
        </select>
      </label>
      <div v-if="destination.newTable" class="setting">
        <span />
        <input
          class="field"
          aria-label="Name of the new table"
          placeholder="its name"
          spellcheck="false"
          :value="destination.table ?? plan?.table"
          @input="go({ table: inputValue($event) })"
        />
      </div>
    </fieldset>
    <fieldset>
      <legend class="section-title">Reading</legend>
      <ReadingOptions :chosen="form.options" :plan="plan" @change="form = withOptions(form, $event)" />
    </fieldset>
    <fieldset>
      <legend class="section-title">Rows that do not fit</legend>
      <label class="flag">
        <input type="checkbox" :checked="form.skipRejected" @change="toggle('skipRejected')" />
        Leave them out, and list them
      </label>
      <label class="flag">
        <input type="checkbox" :checked="form.overwrite" @change="toggle('overwrite')" />
        Of repeated keys, keep the last
      </label>
    </fieldset>
  </div>
</template>

<style scoped>
.settings {
  flex: none;
  width: 264px;
  padding: 8px 8px 0 12px;
  overflow-y: auto;
  border-right: 1px solid var(--border);
}
fieldset {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  min-width: 0;
  margin: 0 0 8px;
  padding: 3px 0 0;
  border: 0;
}
legend {
  padding: 0;
}
.settings :deep(.setting) {
  display: grid;
  grid-template-columns: 90px minmax(0, 1fr);
  align-items: center;
}
.settings :deep(.flag) {
  display: flex;
  align-items: center;
  gap: 6px;
}
</style>
