<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { printRelation, quoteName } from '../../src-engine/cql'
import { baseOf, findKeyspace, findTable } from '../../src-engine/schema'
import type { ScreenProps } from '../workspace'
import AlterLimits from './AlterLimits.vue'
import ColumnList from './ColumnList.vue'
import DesignerFrame from './DesignerFrame.vue'
import KeyInsight from './KeyInsight.vue'
import { shapeOf } from './model/key'
import { optionsFor } from './model/option-catalogue'
import { unusedName } from './model/review'
import { storedTableRules } from './model/rules'
import { copyOfView, newView } from './model/view-design'
import NameFields from './NameFields.vue'
import OptionList from './OptionList.vue'
import { useDesigner } from './use-designer'
import { useOpener } from './use-opener'

const OFFERED = optionsFor({ view: true, stored: true })
const LIMITS = {
  'The key, the columns, the filter or the name':
    'Create another view, which fills itself from the base table, and then drop this one.',
  'The default TTL': 'A view’s rows expire with those of its base table.',
}

const props = defineProps<ScreenProps<'view-designer'>>()
const { keyspace, base, view = '' } = props.tab.subject
const schema = computed(() => props.connection.schema)

const definition = computed(() => {
  const table = findTable(schema.value, keyspace, view)
  return table?.view && table
})
const designer = useDesigner(props, storedTableRules('view', keyspace, view))
const { open, openDesign } = useOpener(props.tab, designer)

const design = computed(() => designer.design)
const source = computed(() => definition.value && baseOf(schema.value, definition.value))
const copy = computed(() => {
  const name = unusedName(view, findKeyspace(schema.value, keyspace)?.tables.map((table) => table.name) ?? [])
  return definition.value && source.value && copyOfView(definition.value, source.value, name)
})

function designAnother(): void {
  const subject = { screen: 'view-designer', keyspace, base: source.value?.name ?? base } as const
  if (copy.value) openDesign(subject, newView(keyspace, source.value), copy.value)
  else open(subject)
}
</script>

<template>
  <DesignerFrame :designer="designer" :keyspace="keyspace">
    <NameFields :designer="designer" :schema="schema" :keyspace="keyspace" />
    <OptionList
      :model-value="design.options"
      :offered="OFFERED"
      :remarks="designer.review.remarks"
      @update:model-value="designer.edit({ options: $event })"
    />
    <section>
      <h2 class="section-title">Rows</h2>
      <code
        >FROM {{ quoteName(source?.name ?? base) }} WHERE
        {{ definition?.view?.where.map(printRelation).join(' AND ') }}</code
      >
    </section>
    <ColumnList :model-value="design.columns" :primary-key="design.key" :remarks="[]" readonly />

    <template #side>
      <AlterLimits :limits="LIMITS">
        <NButton size="small" @click="designAnother">{{ copy ? 'Design a copy' : 'Design another view' }}</NButton>
      </AlterLimits>
      <KeyInsight :shape="shapeOf(design.columns, design.key)" />
    </template>
    <template #anew><NButton size="small" @click="designAnother">Design another view</NButton></template>
  </DesignerFrame>
</template>
