<script setup lang="ts">
import { computed } from 'vue'
import { countOf, formatCount, listOf } from '../../src-engine/plan'
import type { SourceTable, SSTablesPlan } from '../../src-engine/query/calls/sstables-api'
import { CqlText, formatBytes, nameOf, NoticeBox } from '../common'
import SkippedParts from './SkippedParts.vue'
import { fullName, isChosen, loadable, withTables, type SourceForm } from './source-form'

const props = defineProps<{ plan: SSTablesPlan; disabled: boolean }>()
const form = defineModel<SourceForm>({ required: true })

const chosen = computed({
  get: () => props.plan.tables.filter((table) => isChosen(form.value, table)).map(fullName),
  set: (names) =>
    (form.value = withTables(
      form.value,
      props.plan.tables.filter((one) => names.includes(fullName(one))),
    )),
})
const isAll = computed(() => chosen.value.length === props.plan.tables.length)
const statements = computed(() => [...new Set(loadable(props.plan).flatMap((table) => table.statements))])

function builds({ indexes, views }: SourceTable): string {
  const parts = [
    ...(indexes.length > 0 ? [`${indexes.length > 1 ? 'indexes' : 'index'} ${listOf(indexes)}`] : []),
    ...(views.length > 0 ? [`${views.length > 1 ? 'views' : 'view'} ${listOf(views)}`] : []),
  ]
  return parts.length > 0 ? `With the ${parts.join(', and the ')}` : ''
}

function hasRemarks({ chosen: isAsked, exists, problems, warnings, skipped }: SourceTable): boolean {
  return isAsked && (exists || problems.length + warnings.length + skipped.length > 0)
}
</script>

<template>
  <NoticeBox v-for="problem in plan.problems" :key="problem" tone="error">{{ problem }}</NoticeBox>
  <NoticeBox v-for="warning in plan.warnings" :key="warning" tone="warning">{{ warning }}</NoticeBox>
  <table v-if="plan.tables.length > 0" aria-label="Tables found">
    <thead>
      <tr>
        <th>
          <label class="line">
            <input
              type="checkbox"
              aria-label="All tables"
              :disabled="disabled"
              :checked="isAll"
              :indeterminate="!isAll && chosen.length > 0"
              @change="chosen = isAll ? [] : plan.tables.map(fullName)"
            />
            {{ countOf(plan.tables.length, 'table') }} found
          </label>
        </th>
        <th>Schema from</th>
        <th>Format</th>
        <th class="figure">SSTables</th>
        <th class="figure">On disk</th>
      </tr>
    </thead>
    <tbody v-for="table in plan.tables" :key="fullName(table)">
      <tr :class="{ continued: hasRemarks(table) }">
        <td>
          <label class="line" :title="table.folders.join('\n')">
            <input v-model="chosen" type="checkbox" :value="fullName(table)" :disabled="disabled" />
            {{ fullName(table) }}
          </label>
          <p v-if="builds(table)" class="muted builds">{{ builds(table) }}</p>
        </td>
        <td :title="table.schemaPath ?? undefined">{{ table.schemaPath ? nameOf(table.schemaPath) : 'None found' }}</td>
        <td>{{ table.formats.join(', ') }}</td>
        <td class="figure">{{ formatCount(table.sstables) }}</td>
        <td class="figure">{{ formatBytes(table.bytes) }}</td>
      </tr>
      <tr v-if="hasRemarks(table)">
        <td colspan="5" class="remarks">
          <div class="group">
            <NoticeBox v-for="problem in table.problems" :key="problem" tone="error">{{ problem }}</NoticeBox>
            <NoticeBox v-if="table.exists" tone="warning">
              {{ table.into }}.{{ table.name }} exists in this directory. The rows will be merged with its own.
            </NoticeBox>
            <SkippedParts :skipped="table.skipped" />
            <NoticeBox v-for="warning in table.warnings" :key="warning" tone="note">{{ warning }}</NoticeBox>
          </div>
        </td>
      </tr>
    </tbody>
  </table>
  <section v-if="plan.leftOut.length > 0" class="group" aria-label="Left out">
    <h2 class="section-title">Left out</h2>
    <p v-for="({ name, reason }, order) in plan.leftOut" :key="order">
      {{ name }}: <span class="muted">{{ reason }}</span>
    </p>
  </section>
  <section v-if="statements.length > 0" class="group" aria-label="CQL">
    <h2 class="section-title">CQL</h2>
    <CqlText class="cql-block" :statements="statements.map((cql) => `${cql};`)" verbatim />
  </section>
</template>

<style scoped>
th,
td + td {
  white-space: nowrap;
}
.job td:not(.remarks) {
  padding-block: 5px;
  vertical-align: top;
}
.builds {
  margin-left: 19px;
  font-size: 12px;
}
</style>
