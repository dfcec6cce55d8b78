<script setup lang="ts">
import { ArrowBackUp, ChevronDown, ChevronUp } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { countOf } from '../../src-engine/plan'
import type { TableDefinition } from '../../src-engine/schema'
import { CqlText, IconButton, MOD_KEY, NoticeBox, useCopy } from '../common'
import { lineCount, linesOf, type ChangeLine } from './change-lines'
import { withoutChange, type PendingChange } from './change-set'
import type { PendingChanges } from './pending-changes'

const MOST_LISTED = 100
const LONGEST_SHOWN = 50_000

const props = defineProps<{ pending: PendingChanges; table: TableDefinition | undefined }>()
defineEmits<{ apply: []; discard: [] }>()
const copy = useCopy()
const open = ref(true)

const preview = computed(() => props.pending.preview.value)
const changes = computed(() => props.pending.all.value)
const blocked = computed(() => changes.value.filter(({ id }) => preview.value.verdicts.get(id)?.problem))
/** Where not all can be listed, those that need attention come first. */
const listed = computed(() => {
  const ordered =
    changes.value.length > MOST_LISTED ? [...new Set([...blocked.value, ...changes.value])] : changes.value
  const table = props.pending.fitTable.value ? props.table : undefined
  return ordered.slice(0, MOST_LISTED).map((change: PendingChange) => ({
    id: change.id,
    lines: linesOf(change, table),
    ...preview.value.verdicts.get(change.id),
  }))
})
const error = computed(() => props.pending.failure.value ?? preview.value.error)

function undo({ id, column }: ChangeLine): void {
  props.pending.set(withoutChange(changes.value, id, column))
}
</script>

<template>
  <section class="changes" aria-label="Pending changes">
    <div class="bar heading">
      <IconButton
        :icon="open ? ChevronDown : ChevronUp"
        :label="open ? 'Hide the changes' : 'Show the changes'"
        @click="open = !open"
      />
      <strong role="status" aria-label="Change count">{{ countOf(lineCount(changes), 'pending change') }}</strong>
      <span v-if="blocked.length > 0" class="clipped spacer problem">
        {{ countOf(blocked.length, 'row needs', 'rows need') }} attention
      </span>
      <span v-else class="clipped spacer muted">Nothing is written until you apply. Then all are, or none.</span>
      <NButton size="tiny" :disabled="preview.cql === ''" @click="copy(preview.cql, 'the CQL')">Copy the CQL</NButton>
      <NButton size="tiny" :disabled="pending.applying.value" @click="$emit('discard')">Discard</NButton>
      <NButton
        size="tiny"
        type="primary"
        :title="`${MOD_KEY}+S`"
        :loading="pending.applying.value"
        @click="$emit('apply')"
      >
        Apply
      </NButton>
    </div>
    <NoticeBox v-if="error" tone="error">{{ error }}</NoticeBox>
    <div v-if="open" class="detail">
      <ul aria-label="Changes" tabindex="0">
        <li v-for="{ id, lines, problem, note } in listed" :key="id">
          <div v-for="line in lines" :key="line.column" class="bar line">
            <span class="verb" :class="line.verb">{{ line.verb }}</span>
            <code class="clipped spacer" :title="line.text">{{ line.text }}</code>
            <IconButton :icon="ArrowBackUp" :label="`Undo: ${line.verb} ${line.text}`" @click="undo(line)" />
          </div>
          <p v-if="problem || note" class="remark" :class="problem ? 'problem' : 'muted'">{{ problem ?? note }}</p>
        </li>
        <li v-if="changes.length > listed.length" class="muted remark">
          and {{ countOf(changes.length - listed.length, 'more row') }}
        </li>
      </ul>
      <div class="preview" role="group" aria-label="CQL to run" tabindex="0">
        <CqlText v-if="preview.cql" :statements="[preview.cql.slice(0, LONGEST_SHOWN)]" verbatim />
        <p v-else class="muted">The CQL shows here once a change is complete.</p>
        <p v-if="preview.cql.length > LONGEST_SHOWN" class="muted">… Copy the CQL to see the rest.</p>
      </div>
    </div>
  </section>
</template>

<style scoped>
.changes {
  flex: none;
  border-top: 1px solid var(--border);
  font-size: 12px;
}
.heading {
  height: 32px;
  padding-right: 12px;
  background: var(--panel);
}
.detail {
  display: flex;
  height: 140px;
  border-top: 1px solid var(--border);
}
.detail > * {
  flex: 1 1 0;
  min-width: 0;
  margin: 0;
  overflow: auto;
}
ul {
  padding: 4px 0;
  border-right: 1px solid var(--border);
  list-style: none;
}
.line {
  height: 22px;
  padding-left: 12px;
}
.line:hover {
  background: var(--panel);
}
.verb {
  flex: none;
  width: 46px;
  color: var(--warning);
  font-weight: 600;
}
.Add {
  color: var(--success);
}
.Delete,
.problem {
  color: var(--danger);
}
.remark {
  padding: 0 8px 4px 66px;
  overflow-wrap: anywhere;
}
.preview {
  padding: 6px 12px;
}
</style>
