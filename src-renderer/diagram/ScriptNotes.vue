<script setup lang="ts">
import type { ScriptNote } from '../../src-engine/query/inspect/model'
import { NoticeBox } from '../common'

const KINDS = {
  fails: { tone: 'error', title: 'Does not run' },
  portability: { tone: 'warning', title: 'Portability' },
  warning: { tone: 'note', title: 'Warning' },
} as const

defineProps<{ notes: readonly ScriptNote[] }>()
defineEmits<{ show: [line: number] }>()
</script>

<template>
  <aside class="notes" aria-label="Notes">
    <h2 class="section-title">Before you run it on Cassandra</h2>
    <NoticeBox v-for="{ kind, text, places } in notes" :key="text" :tone="KINDS[kind].tone">
      <b>{{ KINDS[kind].title }}:</b> {{ text }}
      <div class="places">
        <button
          v-for="{ name, line } in places"
          :key="line"
          type="button"
          class="plain-button"
          :title="`Go to line ${line}`"
          @click="$emit('show', line)"
        >
          <code>{{ name }}</code>
        </button>
      </div>
    </NoticeBox>
  </aside>
</template>

<style scoped>
.notes {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 8px;
  width: 310px;
  padding: 10px;
  overflow-y: auto;
  border-left: 1px solid var(--border);
  font-size: 12px;
}
.places {
  display: flex;
  flex-wrap: wrap;
  gap: 0 10px;
  margin-top: 2px;
}
.places button {
  padding: 0;
  color: var(--accent);
  text-decoration: underline;
}
</style>
