<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { findKeyspace } from '../../src-engine/schema'
import { inputValue } from '../common'
import type { ScreenProps } from '../workspace'
import DesignerFrame from './DesignerFrame.vue'
import KeyEditor from './KeyEditor.vue'
import KeyInsight from './KeyInsight.vue'
import { reverseOrder, type KeyPart } from './model/key'
import { optionsFor } from './model/option-catalogue'
import { newViewRules } from './model/rules'
import { baseTable, moveInViewKey, newView, possibleBases, viewShape } from './model/view-design'
import NameFields from './NameFields.vue'
import OptionList from './OptionList.vue'
import { useDesigner } from './use-designer'
import { useOpener } from './use-opener'
import ViewColumns from './ViewColumns.vue'

const OFFERED = optionsFor({ view: true, stored: false })

const props = defineProps<ScreenProps<'view-designer'>>()
const subject = props.tab.subject
const schema = computed(() => props.connection.schema)

const designer = useDesigner(props, newViewRules(subject.keyspace, subject.base))
const { open } = useOpener(props.tab, designer)

const design = computed(() => designer.design)
const remarks = computed(() => designer.review.remarks)
const base = computed(() => baseTable(schema.value, design.value))
const bases = computed(() => [
  ...new Set([...possibleBases(schema.value, design.value.keyspace), ...(base.value ? [base.value] : [])]),
])
const shape = computed(() => viewShape(design.value, base.value))

/** With no name, the keyspace's first table is the base. */
function chooseBase(keyspace: string, name?: string): void {
  const table = possibleBases(schema.value, keyspace).find((one) => name === undefined || one.name === name)
  designer.edit({ ...newView(keyspace, table), name: design.value.name, options: design.value.options })
}

function move(id: string, part?: KeyPart, before?: string): void {
  if (base.value) designer.edit(moveInViewKey(design.value, base.value, id, part, before))
}
</script>

<template>
  <DesignerFrame :designer="designer" :keyspace="findKeyspace(schema, design.keyspace)?.name">
    <NameFields :designer="designer" :schema="schema" :keyspace="design.keyspace" @move="chooseBase">
      <label class="line">
        <span class="muted">Base table</span>
        <select class="field mono" :value="design.base" @change="chooseBase(design.keyspace, inputValue($event))">
          <option v-for="{ name } in bases" :key="name" :value="name">{{ name }}</option>
        </select>
      </label>
    </NameFields>
    <template v-if="base">
      <KeyEditor
        :primary-key="design.key"
        :shape="shape"
        :remarks="remarks"
        @move="move"
        @reverse="designer.edit({ key: reverseOrder(design.key, $event) })"
      />
      <ViewColumns :design="design" :base="base" :remarks="remarks" @edit="designer.edit" @move="move" />
      <OptionList
        :model-value="design.options"
        :offered="OFFERED"
        :remarks="remarks"
        @update:model-value="designer.edit({ options: $event })"
      />
    </template>
    <section v-else>
      <p class="muted">A view keeps the rows of a table under another key. Choose a base table, or create one.</p>
      <NButton class="add" size="small" @click="open({ screen: 'table-designer', keyspace: design.keyspace })"
        >Create a table</NButton
      >
    </section>

    <template #side><KeyInsight :shape="shape" /></template>
    <template #next>
      <NButton
        size="small"
        type="primary"
        @click="open({ screen: 'rows', keyspace: design.keyspace, table: design.name })"
      >
        Show its rows
      </NButton>
    </template>
  </DesignerFrame>
</template>
