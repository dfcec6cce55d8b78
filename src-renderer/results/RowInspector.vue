<script setup lang="ts">
import { Copy, X } from '@vicons/tabler'
import { computed, shallowRef, useTemplateRef, watch } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import { formatCount } from '../../src-engine/plan'
import type { ColumnFacts } from '../../src-engine/query/browse/model'
import { fromHex } from '../../src-engine/types'
import { ask, EmptyState, IconButton, KeyMark, useCopy } from '../common'
import type { GridModel } from './grid-model'
import { keyOf, type QueryOrigin } from './query-origin'
import ValueNode from './ValueNode.vue'
import { textOf } from './values'

const props = defineProps<{ model: GridModel; origin: QueryOrigin | undefined }>()
defineEmits<{ close: [] }>()
const copy = useCopy()
const list = useTemplateRef('list')

const row = computed(() => props.model.currentRow)
const index = computed(() => props.model.storedIndex(props.model.current?.row ?? 0))
const title = computed(() =>
  !row.value ? 'Inspector' : index.value < 0 ? 'New row' : `Row ${formatCount(index.value + 1)}`,
)
const facts = shallowRef<readonly ColumnFacts[]>([])
const remark = shallowRef<string>()

const fields = computed(() => {
  const { values = [], stored } = row.value ?? {}
  return values.map((value, place) => {
    const column = props.model.columns[place]
    const fact = facts.value.find((one) => one.column === props.origin?.columns[place])
    const isPending = stored !== undefined && stored[place] !== value
    const isStale = !isPending && fact !== undefined && fact.value !== value
    return {
      column,
      value,
      part: { label: column.name, spec: column.spec, bytes: value === null ? null : fromHex(value) },
      spans: isPending ? [] : props.model.pages.matchesAt(index.value, place),
      cells: isPending || isStale ? [] : fact?.cells,
      remark: isPending
        ? `Not applied yet. Stored: ${textOf(column.spec, stored[place]) ?? 'null'}`
        : isStale && 'This value has changed since it was read.',
    }
  })
})

watch(
  () => row.value?.stored,
  async (stored, _, onCleanup) => {
    let outdated = false
    onCleanup(() => (outdated = true))
    facts.value = []
    const { origin } = props
    const key = stored && keyOf(origin, stored)
    remark.value = stored && origin && !key ? 'Select the whole primary key to see write times and TTLs.' : undefined
    if (!origin || !key) return
    try {
      const found = await ask('rowFacts', { keyspace: origin.table.keyspace, table: origin.table.name, key })
      if (!outdated) facts.value = found
    } catch (error) {
      if (!outdated) remark.value = `No write times: ${toErrorData(error).message}`
    }
  },
  { immediate: true },
)

watch(
  [(): number | undefined => props.model.current?.column, list, facts],
  () => list.value?.querySelector('.current')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <aside class="column inspector" aria-label="Inspector">
    <div class="bar heading">
      <strong class="clipped spacer">{{ title }}</strong>
      <IconButton :icon="X" label="Close the inspector" @click="$emit('close')" />
    </div>
    <EmptyState v-if="!row" title="No row is chosen">
      Choose a cell to see its row's whole values, write times and TTLs.
    </EmptyState>
    <div v-else ref="list" class="fields" role="group" aria-label="Values" tabindex="0">
      <p v-if="remark" class="muted field-of-row">{{ remark }}</p>
      <div
        v-for="(field, place) in fields"
        :key="place"
        class="field-of-row"
        :class="{ current: place === model.current?.column }"
        role="group"
        :aria-label="field.column.name"
      >
        <div class="name">
          <KeyMark v-if="field.column.kind" :kind="field.column.kind" />
          <strong class="clipped">{{ field.column.name }}</strong>
          <code class="clipped muted spacer" :title="field.column.type">{{ field.column.type }}</code>
          <IconButton
            v-if="field.value !== null"
            :icon="Copy"
            :label="`Copy ${field.column.name}`"
            @click="copy(textOf(field.column.spec, field.value) ?? '', `the value of ${field.column.name}`)"
          />
        </div>
        <ValueNode :part="field.part" :spans="field.spans" :facts="field.cells" :depth="0" />
        <p v-if="field.remark" class="clipped remark">{{ field.remark }}</p>
      </div>
    </div>
  </aside>
</template>

<style scoped>
.inspector {
  flex: 0 0 min(370px, 45%);
  border-left: 1px solid var(--border);
  font-size: 12px;
}
.heading {
  height: 39px;
  padding-left: 12px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
}
.fields {
  overflow: auto;
}
.field-of-row {
  padding: 4px 8px 6px 12px;
  border-bottom: 1px solid var(--hover);
}
.current {
  background: var(--current);
  box-shadow: inset 2px 0 var(--accent);
}
.name {
  display: flex;
  align-items: center;
  gap: 6px;
  height: 22px;
}
.name strong {
  flex: 0 0 auto;
  max-width: 60%;
}
.name code {
  font-size: 11px;
}
.remark {
  color: var(--warning);
  font-size: 11px;
}
</style>
