<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { quoteTypeName } from '../../src-engine/cql'
import { findKeyspace } from '../../src-engine/schema'
import { CqlText } from '../common'
import type { ScreenProps } from '../workspace'
import AlterLimits from './AlterLimits.vue'
import ColumnList from './ColumnList.vue'
import DesignerFrame from './DesignerFrame.vue'
import { asNew, newColumn } from './model/columns'
import { sampleValue } from './model/partition-sample'
import { printName, unusedName } from './model/review'
import { typeRules } from './model/rules'
import { newTable } from './model/table-design'
import { newType, typesWithout, usesOfType } from './model/type-design'
import NameFields from './NameFields.vue'
import { useDesigner } from './use-designer'
import { useOpener } from './use-opener'

const LIMITS = {
  'A field’s type': 'Add a field of the new type, and write to that one.',
  'Dropping or reordering fields, or the type’s name': 'Design a copy, and add columns of the new type.',
}

const props = defineProps<ScreenProps<'type-designer'>>()
const subject = props.tab.subject
const schema = computed(() => props.connection.schema)

const designer = useDesigner(props, typeRules(subject.keyspace, subject.type))
const { open, openDesign } = useOpener(props.tab, designer)

const design = computed(() => designer.design)
const keyspace = computed(() => findKeyspace(schema.value, design.value.keyspace))
const uses = computed(() => usesOfType(schema.value, design.value.keyspace, design.value.name))
const sample = computed(() => {
  const fields = design.value.fields.map(({ name, type }) => `  ${printName(name)}: ${sampleValue(type, 0)}`)
  return `{\n${fields.join(',\n')}\n}`
})

function designCopy(): void {
  const name = unusedName(design.value.name, keyspace.value?.types.map((one) => one.name) ?? [])
  const copy = { ...design.value, name, fields: asNew(design.value.fields) }
  openDesign({ screen: 'type-designer', keyspace: subject.keyspace }, newType(subject.keyspace), copy)
}

function designTable(): void {
  const { keyspace: home, name } = design.value
  const blank = newTable(home)
  const column = newColumn(blank.columns, name, { kind: 'udt', keyspace: undefined, name, frozen: true })
  openDesign({ screen: 'table-designer', keyspace: home }, blank, { ...blank, columns: [...blank.columns, column] })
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
    <ColumnList
      :model-value="design.fields"
      :user-types="typesWithout(schema, design.keyspace, subject.type ?? '')"
      :remarks="designer.review.remarks"
      @update:model-value="designer.edit({ fields: $event })"
      @remove="designer.edit({ fields: design.fields.filter(({ id }) => id !== $event.id) })"
    />

    <template #side>
      <AlterLimits v-if="designer.altering" :limits="LIMITS">
        <NButton size="small" @click="designCopy">Design a copy</NButton>
      </AlterLimits>
      <section>
        <h2 class="section-title">One value</h2>
        <CqlText class="cql-block" :statements="[sample]" verbatim />
        <p class="hint">
          A column of <code>frozen&lt;{{ printName(design.name, quoteTypeName) }}&gt;</code> is written whole, and can
          be in a key or a collection. One that is not frozen takes updates of single fields, but can never be dropped.
        </p>
      </section>
      <section v-if="designer.altering" aria-label="Used by">
        <h2 class="section-title">Used by</h2>
        <ul v-if="uses.length > 0">
          <li v-for="use in uses" :key="use" class="clipped">
            <code>{{ use }}</code>
          </li>
        </ul>
        <NButton v-else class="add" size="small" @click="designTable">Use it in a new table</NButton>
      </section>
    </template>
    <template #next>
      <NButton size="small" type="primary" @click="designTable">Use it in a new table</NButton>
      <NButton size="small" @click="open({ screen: 'type-designer', keyspace: design.keyspace, type: design.name })"
        >Alter it</NButton
      >
    </template>
    <template #anew><NButton size="small" @click="designCopy">Design it anew</NButton></template>
  </DesignerFrame>
</template>
