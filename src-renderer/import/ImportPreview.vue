<script setup lang="ts">
import { Copy } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { computed, onMounted, ref, useTemplateRef, watch } from 'vue'
import type { ImportPlan } from '../../src-engine/query/calls/import-api'
import { findTable, type Schema } from '../../src-engine/schema'
import { CqlText, EmptyState, IconButton, NoticeBox, SegmentedChoice, useCopy } from '../common'
import FieldTable from './FieldTable.vue'
import { keyText, nameCaution, withField, withOptions, withoutUnmatched, type ImportForm } from './import-form'
import NoteBox from './NoteBox.vue'
import SampleTable from './SampleTable.vue'

const props = defineProps<{ plan: ImportPlan; problems: readonly string[]; schema: Schema }>()
const form = defineModel<ImportForm>({ required: true })

const copy = useCopy()
const view = ref<'columns' | 'rows'>('columns')
const table = computed(() => {
  const { keyspace, table: name, newTable } = form.value.destination
  return newTable || name === undefined ? undefined : findTable(props.schema, keyspace, name)
})
/** The engine would make anew a table that has been dropped, which the form does not allow. */
const script = computed(() =>
  form.value.destination.newTable ? props.plan.statements.map((cql) => `${cql};`).join('\n') : '',
)
const caution = computed(() => nameCaution(props.plan))
const numbered = computed(
  () => !table.value && form.value.key === undefined && props.plan.rowNumberColumn !== undefined,
)
const notes = computed(() => props.plan.questions.length + props.problems.length + props.plan.warnings.length)

const noteList = useTemplateRef('noteList')
const scroller = useTemplateRef('scroller')
/** The button that chose the file, or answered a question, goes away with the focus. */
function refocus(): void {
  if (document.activeElement === document.body) (noteList.value ?? scroller.value)?.focus()
}
onMounted(refocus)
watch(() => props.plan, refocus, { flush: 'post' })
</script>

<template>
  <div
    v-if="notes > 0 || caution"
    ref="noteList"
    class="notes"
    role="region"
    aria-label="Notes on the file"
    tabindex="0"
  >
    <NoticeBox v-for="problem in problems" :key="problem" tone="error">{{ problem }}</NoticeBox>
    <NoticeBox v-if="table && plan.unmatched.length > 1" tone="note">
      {{ plan.unmatched.length }} fields have no column yet.
      <template #actions>
        <NButton size="tiny" @click="form = withoutUnmatched(form, plan)">Leave them all out</NButton>
      </template>
    </NoticeBox>
    <NoteBox
      v-for="note in plan.questions"
      :key="note.message"
      :note="note"
      tone="warning"
      @choose="form = withOptions(form, $event)"
    >
      <template v-if="note.field !== undefined">
        <NButton v-if="!table" size="tiny" @click="form = withField(form, { field: note.field, type: 'text' })">
          Keep it as text
        </NButton>
        <NButton size="tiny" @click="form = withField(form, { field: note.field, column: null })">Leave it out</NButton>
      </template>
    </NoteBox>
    <NoteBox
      v-for="note in plan.warnings"
      :key="note.message"
      :note="note"
      tone="note"
      @choose="form = withOptions(form, $event)"
    />
    <NoticeBox v-if="caution" tone="note">{{ caution }}</NoticeBox>
  </div>
  <EmptyState v-if="plan.fields.length === 0" title="No columns yet">
    Settle what is asked above, change how the file is read, or choose another file.
  </EmptyState>
  <template v-else>
    <div class="bar views">
      <SegmentedChoice v-model="view" label="Preview" :choices="{ columns: 'Columns', rows: 'First rows' }" />
      <span class="spacer" />
      <span class="muted">{{ numbered ? 'No column can be the key alone, so it is' : 'Primary key' }}</span>
      <code class="clipped">{{ keyText(plan) }}</code>
      <template v-if="!table">
        <NButton v-if="form.key !== undefined" size="tiny" @click="form = { ...form, key: undefined }">
          Use the proposed key
        </NButton>
        <NButton v-if="plan.rowNumberColumn === undefined" size="tiny" @click="form = { ...form, key: 'row-number' }">
          Use a row number
        </NButton>
      </template>
    </div>
    <div :key="view" ref="scroller" class="scroller" role="region" aria-label="Preview of the file" tabindex="0">
      <FieldTable v-if="view === 'columns'" v-model="form" :plan="plan" :table="table" />
      <SampleTable v-else :plan="plan" />
    </div>
    <div class="statements" role="region" aria-label="CQL" tabindex="0">
      <template v-if="script">
        <IconButton class="copy" :icon="Copy" label="Copy the CQL" @click="copy(script, 'the CQL')" />
        <CqlText :statements="[script]" verbatim />
      </template>
      <span v-else-if="table" class="muted">
        The table exists, so no CQL runs. The file’s values replace those of stored rows with the same key.
      </span>
      <span v-else class="muted">The CQL shows here once the problems are settled.</span>
    </div>
  </template>
</template>

<style scoped>
.notes {
  display: grid;
  flex: none;
  gap: 1px;
  max-height: 34%;
  overflow-y: auto;
  border-bottom: 1px solid var(--border);
}
.views {
  height: 34px;
  border-bottom: 1px solid var(--border);
}
.scroller {
  flex: 1;
  min-height: 0;
  overflow: auto;
}
.statements {
  flex: none;
  max-height: 122px;
  padding: 6px 10px;
  overflow-y: auto;
  border-top: 1px solid var(--border);
  background: var(--panel);
}
.copy {
  position: sticky;
  top: 0;
  float: right;
}
</style>
