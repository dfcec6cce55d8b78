<script setup lang="ts">
import { listOf } from '../../src-engine/plan'
import type { CopyPreview } from '../../src-main/workbench/cluster-api'
import { CqlText, inputValue, NoticeBox } from '../common'
import SkippedList from './SkippedList.vue'

const STATES: Record<CopyPreview['tables'][number]['state'], string> = {
  absent: 'Will be created',
  empty: 'Exists, and is empty',
  'has-rows': 'Has rows already',
  resumed: 'Goes on where it stopped',
  changed: 'Changed since it stopped',
}

/** `place` is "on the cluster" or "in the directory". */
defineProps<{
  preview: CopyPreview
  place: string
  toConfirm: readonly string[]
  typed: ReadonlyMap<string, string>
  locked: boolean
}>()
defineEmits<{ type: [table: string, text: string] }>()
</script>

<template>
  <NoticeBox v-for="conflict in preview.conflicts" :key="conflict" tone="error">{{ conflict }}</NoticeBox>
  <section v-if="preview.tables.length > 0" class="group" aria-label="Tables at the target">
    <table>
      <thead>
        <tr>
          <th>Table</th>
          <th colspan="2">{{ preview.into }}, {{ place }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ name, state, counters } in preview.tables" :key="name">
          <td>{{ name }} <span v-if="counters" class="muted">counters</span></td>
          <td class="state" :class="{ caution: toConfirm.includes(name) }">{{ STATES[state] }}</td>
          <td class="figure">
            <input
              v-if="toConfirm.includes(name)"
              class="field"
              :value="typed.get(name)"
              :disabled="locked"
              :aria-label="`Type ${name} to confirm`"
              placeholder="Type its name to confirm"
              spellcheck="false"
              autocomplete="off"
              @input="$emit('type', name, inputValue($event))"
            />
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="toConfirm.length > 0" class="muted">
      Rows with the same key are merged, and the later write of each cell wins. This cannot be undone.
    </p>
  </section>
  <SkippedList :skipped="preview.skipped" />
  <section v-if="preview.notes.length > 0" class="group" aria-label="Notes">
    <h2 class="section-title">Portability notes and warnings</h2>
    <NoticeBox
      v-for="({ kind, text, names }, order) in preview.notes"
      :key="order"
      :tone="kind === 'warning' ? 'warning' : 'note'"
    >
      <b v-if="names.length > 0">{{ listOf(names) }}:</b> {{ text }}
    </NoticeBox>
  </section>
  <section class="group" aria-label="CQL">
    <h2 class="section-title">CQL</h2>
    <CqlText v-if="preview.cql.trim()" class="cql-block" :statements="[preview.cql.trim()]" verbatim />
    <p v-else class="muted">Nothing is to be created {{ place }}.</p>
  </section>
</template>

<style scoped>
.state {
  white-space: nowrap;
}
.caution {
  color: var(--warning);
  font-weight: 600;
}
input {
  width: 190px;
}
</style>
