<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { findKeyspace, findTable, viewsOf, type ColumnKind } from '../../src-engine/schema'
import type { ScreenProps } from '../workspace'
import AlterLimits from './AlterLimits.vue'
import ColumnList from './ColumnList.vue'
import DesignerFrame from './DesignerFrame.vue'
import KeyEditor from './KeyEditor.vue'
import KeyInsight from './KeyInsight.vue'
import { reverseOrder, shapeOf } from './model/key'
import { optionsFor } from './model/option-catalogue'
import { unusedName } from './model/review'
import { tableRules } from './model/rules'
import { copyOfTable, newTable, withoutColumn, withRole } from './model/table-design'
import NameFields from './NameFields.vue'
import OptionList from './OptionList.vue'
import { useDesigner } from './use-designer'
import { useOpener } from './use-opener'

const LIMITS = {
  'The key, its order, or the table’s name': 'Design a copy, then export the rows and import them into it.',
  'A column’s type, or whether it is static': 'Add a column, write the values to it, and drop the old one.',
  'The name of a column outside the key': 'The same, or use AS in queries.',
}
const INDEX_LIMIT = { 'Dropping or renaming an indexed column': 'Drop its index first.' }
const VIEW_LIMIT = {
  'Dropping a column while the table has views': 'Drop the views first, and create them again after.',
}

const props = defineProps<ScreenProps<'table-designer'>>()
const subject = props.tab.subject
const schema = computed(() => props.connection.schema)

const designer = useDesigner(props, tableRules(subject.keyspace, subject.table))
const { open, openDesign } = useOpener(props.tab, designer)

const roles: ColumnKind[] = designer.altering ? ['regular', 'static'] : ['partition', 'clustering', 'static', 'regular']
const offered = optionsFor({ view: false, stored: designer.altering })
const design = computed(() => designer.design)
const remarks = computed(() => designer.review.remarks)
const shape = computed(() => shapeOf(design.value.columns, design.value.key))
const keyspace = computed(() => findKeyspace(schema.value, design.value.keyspace))
const table = computed(() => ({ keyspace: design.value.keyspace, table: design.value.name }))
const stored = computed(() => findTable(schema.value, subject.keyspace, subject.table ?? ''))
const indexed = computed(() => Boolean(stored.value?.indexes.length))
const limits = computed(() => ({
  ...LIMITS,
  ...(indexed.value && INDEX_LIMIT),
  ...(stored.value && viewsOf(schema.value, stored.value).length > 0 && VIEW_LIMIT),
}))

function designCopy(): void {
  const name = unusedName(design.value.name, keyspace.value?.tables.map((one) => one.name) ?? [])
  openDesign(
    { screen: 'table-designer', keyspace: subject.keyspace },
    newTable(subject.keyspace),
    copyOfTable(design.value, name),
  )
}
</script>

<template>
  <DesignerFrame :designer="designer" :keyspace="keyspace?.name">
    <NameFields
      :designer="designer"
      :schema="schema"
      :keyspace="design.keyspace"
      @move="designer.edit({ keyspace: $event })"
    />
    <KeyEditor
      v-if="!designer.altering"
      :primary-key="design.key"
      :shape="shape"
      :remarks="remarks"
      @move="(id, part, before) => designer.edit(withRole(design, id, part ?? 'regular', before))"
      @reverse="designer.edit({ key: reverseOrder(design.key, $event) })"
    />
    <ColumnList
      :model-value="design.columns"
      :primary-key="design.key"
      :roles="roles"
      :user-types="keyspace?.types.map(({ name }) => name)"
      :remarks="remarks"
      @update:model-value="designer.edit({ columns: $event })"
      @role="(id, role) => designer.edit(withRole(design, id, role))"
      @remove="designer.edit(withoutColumn(design, $event))"
    />
    <OptionList
      :model-value="design.options"
      :offered="offered"
      :remarks="remarks"
      @update:model-value="designer.edit({ options: $event })"
    />

    <template #side>
      <AlterLimits v-if="designer.altering" :limits="limits">
        <NButton size="small" @click="designCopy">Design a copy</NButton>
      </AlterLimits>
      <KeyInsight :shape="shape" :indexed="indexed" />
    </template>
    <template #next>
      <NButton size="small" type="primary" @click="open({ screen: 'rows', ...table })">Add rows</NButton>
      <NButton v-if="connection.capabilities.copyFromFile" size="small" @click="open({ screen: 'import', ...table })"
        >Import a file</NButton
      >
      <NButton size="small" @click="open({ screen: 'index-wizard', ...table })">Create an index</NButton>
      <NButton size="small" @click="open({ screen: 'table-designer', ...table })">Alter it</NButton>
    </template>
    <template #anew><NButton size="small" @click="designCopy">Design it anew</NButton></template>
  </DesignerFrame>
</template>
