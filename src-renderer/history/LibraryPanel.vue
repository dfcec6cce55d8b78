<script setup lang="ts">
import { Trash, X } from '@vicons/tabler'
import { NButton, NIcon } from 'naive-ui'
import { computed, nextTick, onMounted, ref, shallowRef, useId, useTemplateRef, watch } from 'vue'
import {
  EmptyState,
  IconButton,
  movedIndex,
  SegmentedChoice,
  useCommands,
  useConfirm,
  useSessionStore,
} from '../common'
import { api } from '../host'
import type { Draft } from '../schema'
import { searchLibrary, type LibraryEntry, type LibraryView } from './shelves'

const VIEWS: Record<LibraryView, string> = { history: 'Past runs', saved: 'Saved queries' }

/** `revision` changes whenever there are new entries. */
const props = defineProps<{ name: string; revision: number; canSave: boolean }>()
const emit = defineEmits<{ draft: [draft: Draft]; save: []; close: [] }>()
const view = defineModel<LibraryView>({ required: true })

const session = useSessionStore()
const confirm = useConfirm()
const id = useId()
const search = useTemplateRef('search')
const words = ref('')
const entries = shallowRef<LibraryEntry[]>()
const current = ref(0)
const chosen = computed(() => entries.value?.at(current.value))

async function load(): Promise<void> {
  entries.value = await searchLibrary(view.value, words.value)
  current.value = 0
}

function open(entry: LibraryEntry): void {
  entry.draft().then((draft: Draft) => emit('draft', draft), session.report)
}

async function clear(): Promise<void> {
  const content = `This forgets every statement that was run in ${props.name}. Its data, tabs and saved queries stay.`
  if (await confirm({ title: 'Clear the history?', content, yes: 'Clear', no: 'Keep' }))
    await api.clearHistory().then(load).catch(session.report)
}

async function remove(name: string | undefined): Promise<void> {
  const content = `This deletes the saved query "${name}".`
  if (name !== undefined && (await confirm({ title: 'Delete the query?', content, yes: 'Delete', destructive: true })))
    await api.deleteSavedQuery(name).then(load).catch(session.report)
}

async function onKey(event: KeyboardEvent): Promise<void> {
  if (event.ctrlKey || event.metaKey) return
  if (event.key === 'Enter' && chosen.value) open(chosen.value)
  const moved = movedIndex(event.key, current.value, entries.value?.length ?? 0)
  if (moved === undefined || (event.target === search.value && ['Home', 'End'].includes(event.key))) return
  event.preventDefault()
  current.value = moved
  await nextTick()
  document.getElementById(`${id}-${moved}`)?.scrollIntoView({ block: 'nearest' })
}

useCommands(() => {
  const name = chosen.value?.name
  return name === undefined
    ? [{ title: 'Clear the history…', run: clear }]
    : [{ title: `Delete the saved query ${name}…`, run: (): unknown => remove(name) }]
})
watch([view, words, (): number => props.revision], () => load().catch(session.report), { immediate: true })
watch(view, () => search.value?.focus())
onMounted(() => search.value?.focus())
</script>

<template>
  <aside class="column library" aria-label="History" @keydown.esc.stop="emit('close')">
    <div class="bar heading">
      <SegmentedChoice v-model="view" label="List" :choices="VIEWS" />
      <span class="spacer" />
      <IconButton
        v-if="view === 'history'"
        :icon="Trash"
        label="Clear the history"
        :disabled="!words && !entries?.length"
        @click="clear"
      />
      <IconButton :icon="X" label="Close the history" @click="emit('close')" />
    </div>
    <div class="bar search">
      <input
        ref="search"
        v-model="words"
        class="field"
        type="search"
        placeholder="Search"
        spellcheck="false"
        :aria-label="view === 'history' ? 'Search the history' : 'Search the saved queries'"
        :aria-controls="chosen && id"
        :aria-activedescendant="chosen && `${id}-${current}`"
        @keydown="onKey"
      />
    </div>
    <div
      v-if="chosen"
      :id="id"
      class="entries"
      role="listbox"
      tabindex="0"
      :aria-label="VIEWS[view]"
      :aria-activedescendant="`${id}-${current}`"
      @keydown="onKey"
      @keydown.delete="remove(chosen.name)"
    >
      <div
        v-for="(entry, index) in entries"
        :id="`${id}-${index}`"
        :key="entry.key"
        class="entry"
        role="option"
        :aria-selected="index === current"
        @click="open(entry)"
      >
        <template v-if="entry.name !== undefined">
          <b class="name clipped">{{ entry.name }}</b>
          <span class="delete" title="Delete" aria-hidden="true" @click.stop="remove(entry.name)">
            <NIcon :component="Trash" :size="14" />
          </span>
        </template>
        <code>{{ entry.preview }}</code>
        <span class="muted">
          {{ entry.moment }}
          <template v-if="entry.note"
            >· <span :class="{ failed: entry.failed }">{{ entry.note }}</span></template
          >
        </span>
      </div>
    </div>
    <template v-else-if="entries">
      <EmptyState v-if="words" title="Nothing matches">
        <template #actions><NButton size="small" @click="words = ''">Clear the search</NButton></template>
      </EmptyState>
      <EmptyState v-else-if="view === 'history'" title="No history yet"
        >Run a statement, and it is kept here.</EmptyState
      >
      <EmptyState v-else title="No saved queries yet">
        Give the text of a tab a name, and it is kept here.
        <template v-if="canSave" #actions><NButton size="small" @click="emit('save')">Save this tab</NButton></template>
      </EmptyState>
    </template>
  </aside>
</template>

<style scoped>
.library {
  flex: 0 0 300px;
  border-left: 1px solid var(--border);
  background: var(--panel);
}
.heading {
  gap: 0;
  height: 35px;
  padding-left: 6px;
  border-bottom: 1px solid var(--border);
}
.search {
  height: 38px;
}
.entries {
  overflow: auto;
}
.entry {
  position: relative;
  padding: 6px 10px;
  border-top: 1px solid var(--border);
  font-size: 11px;
  cursor: pointer;
}
.entry:hover {
  background: var(--hover);
}
.library:focus-within .entry[aria-selected='true'] {
  background: var(--selected);
}
.name {
  display: block;
  padding-right: 20px;
  font-size: 12px;
}
.delete {
  position: absolute;
  top: 5px;
  right: 6px;
  display: grid;
  padding: 3px;
  border-radius: 4px;
  color: var(--muted);
}
.delete:hover {
  color: var(--danger);
}
input {
  flex: 1;
  min-width: 0;
  height: 26px;
  padding: 0 8px;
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
