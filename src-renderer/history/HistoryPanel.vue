<script setup lang="ts">
import { Trash, X } from '@vicons/tabler'
import { NButton, NInput, useDialog, type InputInst } from 'naive-ui'
import { nextTick, onMounted, ref, shallowRef, useTemplateRef, watch } from 'vue'
import type { HistoryEntry } from '../../src-main/workbench/api'
import { EmptyState, formatDuration, formatMoment, IconButton, movedIndex, useSessionStore } from '../common'
import { api } from '../host'
import type { Draft } from '../schema'

/** `revision` changes whenever the history has grown. */
const props = defineProps<{ name: string; revision: number }>()
const emit = defineEmits<{ draft: [draft: Draft]; close: [] }>()

const session = useSessionStore()
const dialog = useDialog()
const search = useTemplateRef<InputInst>('search')
const words = ref('')
const entries = shallowRef<HistoryEntry[]>()
const current = ref(0)

async function load(): Promise<void> {
  entries.value = await api.searchHistory(words.value)
  current.value = 0
}

function open({ id, keyspace }: HistoryEntry): void {
  api.historyText(id).then((text: string) => emit('draft', { title: 'From history', text, keyspace }), session.report)
}

function clear(): void {
  dialog.warning({
    title: 'Clear the history?',
    content: `This forgets every statement that was run in ${props.name}. Its data and its tabs stay.`,
    positiveText: 'Clear',
    negativeText: 'Keep',
    onPositiveClick: () => api.clearHistory().then(load).catch(session.report),
  })
}

async function onSearchKey(event: KeyboardEvent): Promise<void> {
  if (event.ctrlKey || event.metaKey) return
  const entry = entries.value?.[current.value]
  if (event.key === 'Enter' && entry) open(entry)
  const moved = movedIndex(event.key, current.value, entries.value?.length ?? 0)
  if (moved === undefined || event.key === 'Home' || event.key === 'End') return
  event.preventDefault()
  current.value = moved
  await nextTick()
  document.getElementById(`history-${moved}`)?.scrollIntoView({ block: 'nearest' })
}

watch([words, (): number => props.revision], () => load().catch(session.report), { immediate: true })
onMounted(() => search.value?.focus())
</script>

<template>
  <aside class="column history" aria-label="History" @keydown.esc.stop="emit('close')">
    <div class="bar heading">
      <h2 class="section-title spacer">History</h2>
      <IconButton :icon="Trash" label="Clear the history" :disabled="!words && !entries?.length" @click="clear" />
      <IconButton :icon="X" label="Close the history" @click="emit('close')" />
    </div>
    <div class="bar search">
      <NInput
        ref="search"
        v-model:value="words"
        size="small"
        clearable
        placeholder="Search"
        :input-props="{
          'aria-label': 'Search the history',
          'aria-activedescendant': entries?.length ? `history-${current}` : undefined,
          spellcheck: false,
        }"
        @keydown="onSearchKey"
      />
    </div>
    <EmptyState v-if="entries?.length === 0 && words" title="Nothing matches">
      <template #actions><NButton size="small" @click="words = ''">Clear the search</NButton></template>
    </EmptyState>
    <EmptyState v-else-if="entries?.length === 0" title="No history yet"
      >Run a statement, and it is kept here.</EmptyState
    >
    <div v-else class="entries" role="listbox" aria-label="Past statements">
      <div
        v-for="(entry, index) in entries"
        :id="`history-${index}`"
        :key="entry.id"
        class="entry"
        role="option"
        :aria-selected="index === current"
        @click="open(entry)"
      >
        <code>{{ entry.preview }}</code>
        <span class="muted">
          {{ formatMoment(entry.ranAt) }} ·
          <span :class="entry.status">{{
            entry.status === 'done' ? formatDuration(entry.milliseconds) : entry.status
          }}</span>
        </span>
      </div>
    </div>
  </aside>
</template>

<style scoped>
.history {
  flex: 0 0 300px;
  border-left: 1px solid var(--border);
  background: var(--panel);
}
.heading {
  gap: 0;
  height: 35px;
  padding-left: 10px;
  border-bottom: 1px solid var(--border);
}
.search {
  height: 38px;
}
.entries {
  overflow: auto;
}
.entry {
  padding: 6px 10px;
  border-top: 1px solid var(--border);
  font-size: 11px;
  cursor: pointer;
}
.entry:hover {
  background: var(--hover);
}
.history:focus-within .entry[aria-selected='true'] {
  background: var(--selected);
}
code {
  display: -webkit-box;
  overflow: hidden;
  font-size: 11px;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
.failed {
  color: var(--danger);
}
</style>
