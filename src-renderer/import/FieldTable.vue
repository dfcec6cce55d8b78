<script setup lang="ts">
import { computed } from 'vue'
import { formatCount } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'
import type { FieldChoice, ImportField, ImportPlan } from '../../src-engine/query/calls/import-api'
import type { TableDefinition } from '../../src-engine/schema'
import { inputValue, KeyMark } from '../common'
import { choiceFor, keyFieldsOf, withField, withRole, type ImportForm, type KeyRole } from './import-form'
import TypeChoice from './TypeChoice.vue'

const EXAMPLES = 4
/** The value of the list's prompt. Without one, "(left out)" would show as chosen, and so could not be. */
const UNSETTLED = '\u0001'

/** `table` is the one that gets the rows, if it exists already. */
const props = defineProps<{ plan: ImportPlan; table: TableDefinition | undefined }>()
const form = defineModel<ImportForm>({ required: true })

interface Row extends ImportField {
  readonly included: boolean
  /** Whether it still needs a column of the existing table, or to be left out. */
  readonly unsettled: boolean
  readonly role: KeyRole
  readonly examples: string
}

/** The form's own choices show at once, before the plan has caught up with them. */
const rows = computed((): Row[] => {
  const key = keyFieldsOf(form.value, props.plan)
  return props.plan.fields.map((planned, at) => {
    const { field } = planned
    const { column = planned.column, type = planned.type } = choiceFor(form.value, field) ?? {}
    const values = new Set(props.plan.sample.flatMap(({ values }) => values[at] || []))
    const role = (['partition', 'clustering'] as const).find((part) => key[part].includes(field)) ?? 'regular'
    const examples = [...values].slice(0, EXAMPLES).map(printable).join(' · ')
    const unsettled =
      column === null
        ? props.plan.unmatched.includes(field) && choiceFor(form.value, field)?.column === undefined
        : !props.table?.columns.some(({ name }) => name === column)
    return { ...planned, column, type, included: column !== null, unsettled, role, examples }
  })
})

function change(choice: FieldChoice): void {
  form.value = withField(form.value, choice)
}
</script>

<template>
  <table class="sheet" aria-label="Columns">
    <thead>
      <tr>
        <th class="source">In the file</th>
        <th class="name">Column</th>
        <th class="type">Type</th>
        <th class="key">Key</th>
        <th class="nulls">Nulls</th>
        <th>Values</th>
      </tr>
    </thead>
    <tbody>
      <tr v-if="plan.rowNumberColumn !== undefined">
        <th scope="row" class="muted">Added row number</th>
        <td class="fixed">{{ plan.rowNumberColumn }}</td>
        <td />
        <td class="fixed">{{ plan.key.partition.includes(plan.rowNumberColumn) ? 'Partition' : 'Clustering' }}</td>
        <td class="nulls muted">0, unique</td>
        <td class="muted">1 · 2 · 3 · 4</td>
      </tr>
      <tr v-for="{ field, ...row } in rows" :key="field">
        <th scope="row" :title="field" :class="{ muted: !row.included }">
          <template v-if="table">{{ printable(field) }}</template>
          <label v-else>
            <input
              type="checkbox"
              :checked="row.included"
              @change="change({ field, column: row.included ? null : undefined })"
            />
            {{ printable(field) }}
          </label>
        </th>
        <template v-if="table">
          <td>
            <select
              class="field"
              :aria-label="`Column for ${field}`"
              :value="row.unsettled ? UNSETTLED : (row.column ?? '')"
              @change="change({ field, column: inputValue($event) || null })"
            >
              <option v-if="row.unsettled" :value="UNSETTLED" disabled>Choose…</option>
              <option value="">(left out)</option>
              <option v-for="{ name } in table.columns" :key="name" :value="name">{{ name }}</option>
            </select>
          </td>
          <td class="fixed" :title="row.type">{{ row.included ? row.type : '' }}</td>
          <td class="fixed"><KeyMark v-if="row.included" :kind="row.kind" /></td>
        </template>
        <template v-else-if="row.included">
          <td>
            <input
              class="field"
              :aria-label="`Column for ${field}`"
              spellcheck="false"
              :value="row.column"
              @input="change({ field, column: inputValue($event) })"
            />
          </td>
          <td>
            <TypeChoice
              :label="`Type of ${field}`"
              :proposed="row.proposedType"
              :model-value="row.type"
              @update:model-value="change({ field, type: $event === row.proposedType ? undefined : $event })"
            />
          </td>
          <td>
            <select
              class="field"
              :aria-label="`Key part of ${field}`"
              :value="row.role"
              @change="form = withRole(form, plan, field, inputValue($event) as KeyRole)"
            >
              <option value="regular">–</option>
              <option value="partition">Partition</option>
              <option value="clustering">Clustering</option>
            </select>
          </td>
        </template>
        <td v-else colspan="3" class="fixed muted">(left out)</td>
        <td class="nulls muted">{{ row.unique ? '0, unique' : formatCount(row.nulls) }}</td>
        <td class="muted" :title="row.examples">{{ row.examples }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  width: 100%;
  min-width: 680px;
  table-layout: fixed;
}
.source {
  width: 20%;
}
.name {
  width: 19%;
}
.type {
  width: 118px;
}
.key {
  width: 104px;
}
table .nulls {
  width: 76px;
  text-align: right;
}
table .fixed {
  padding-left: 12px;
}
td :deep(.field) {
  width: 100%;
}
.key-mark {
  display: inline-block;
}
input[type='checkbox'] {
  margin-right: 3px;
  vertical-align: -2px;
}
</style>
