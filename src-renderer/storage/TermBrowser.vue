<script setup lang="ts">
import { X } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { computed, onMounted, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { formatCount } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'
import type { IndexOverview, TermPage, TermStart } from '../../src-engine/query/inspect/model'
import { EmptyState, IconButton, NoticeBox, type Task } from '../common'
import { useWork, type Tab } from '../workspace'
import ShareBar from './ShareBar.vue'
import WorkStrip from './WorkStrip.vue'

const PAGE_TERMS = 100
const LONGEST_SHOWN = 1000

/** The page of a table that `isSmall` is read again whenever its `version` changes. */
const props = defineProps<{ tab: Tab; keyspace: string; index: IndexOverview; version: number; isSmall: boolean }>()
defineEmits<{ close: [] }>()

const { task, error, run } = useWork(props.tab)
const list = useTemplateRef('list')
const field = useTemplateRef('field')
const typed = ref('')
/** Where each page since the last jump starts. The last is the one shown. */
const starts = shallowRef<readonly TermStart[]>([{ typed: '' }])
const page = shallowRef<TermPage>()
const pageVersion = ref(props.version)

const isText = computed(() => props.index.termType === 'text' || props.index.termType === 'ascii')
const mostRows = computed(() => Math.max(1, ...(page.value?.terms.map(({ rows }) => rows) ?? [])))
const hasJumped = computed(() => 'typed' in starts.value[0] && starts.value[0].typed !== '')

async function show(sought: readonly TermStart[]): Promise<void> {
  if (props.index.termType === undefined) return
  const { keyspace, version } = props
  const request = { keyspace, index: props.index.name, start: sought[sought.length - 1], limit: PAGE_TERMS }
  const found = await run((own: Task) => own.ask('indexTerms', request, 'Reading terms…'), props.isSmall)
  if (!found) return
  if (sought !== starts.value) list.value?.scrollTo({ top: 0 })
  starts.value = sought
  page.value = found
  pageVersion.value = version
}

function jump(text: string = typed.value): Promise<void> {
  typed.value = text
  return show([{ typed: isText.value ? text : text.trim() }])
}

function shown(term: string): string {
  return printable(term.length > LONGEST_SHOWN ? `${term.slice(0, LONGEST_SHOWN)}…` : term)
}

// Part of a number or a date is not yet a value, so those wait for Enter.
watch(typed, (text: string) => (isText.value || text === '') && jump())
watch(
  () => props.version,
  () => props.isSmall && !task.value && show(starts.value),
)
onMounted(() => {
  field.value?.focus()
  void jump()
})
</script>

<template>
  <aside
    class="column terms"
    :aria-label="`Terms of ${index.name}`"
    :aria-busy="task !== undefined"
    @keydown.esc="$emit('close')"
  >
    <header class="bar">
      <h2 class="clipped spacer">Terms of {{ index.name }}</h2>
      <IconButton :icon="X" label="Close the terms" @click="$emit('close')" />
    </header>
    <EmptyState v-if="index.termType === undefined" title="A vector index has no terms">
      It keeps a graph of similar vectors for each SSTable. Search it with<br /><code
        >ORDER BY {{ index.target }} ANN OF […]</code
      >
    </EmptyState>
    <template v-else>
      <form class="bar" @submit.prevent="jump()">
        <label for="term-start">Jump to</label>
        <input
          id="term-start"
          ref="field"
          v-model="typed"
          class="field spacer"
          spellcheck="false"
          autocomplete="off"
          :placeholder="isText ? 'a prefix' : `${index.termType}, then Enter`"
        />
      </form>
      <WorkStrip v-if="task && !isSmall" :task="task" class="work" />
      <NoticeBox v-if="error && error.code !== 'cancelled'" tone="error">{{ error.message }}</NoticeBox>
      <div ref="list" class="list" tabindex="0" role="group" aria-label="Page of terms">
        <table v-if="page && page.terms.length > 0">
          <thead>
            <tr>
              <th class="term">Term</th>
              <th class="figure">Rows</th>
              <td />
            </tr>
          </thead>
          <tbody>
            <tr v-for="({ term, rows }, place) in page.terms" :key="place">
              <td class="term clipped" :title="shown(term)">
                <code v-if="term !== ''">{{ shown(term) }}</code>
                <i v-else class="muted">empty</i>
              </td>
              <td class="figure">{{ formatCount(rows) }}</td>
              <td><ShareBar :share="rows / mostRows" /></td>
            </tr>
          </tbody>
        </table>
        <EmptyState v-else-if="page && (hasJumped || starts.length > 1)" title="No terms from here on">
          <template #actions><NButton size="small" @click="jump('')">Go to the first</NButton></template>
        </EmptyState>
        <EmptyState v-else-if="page" title="No terms yet"
          >Write a row with a value in <code>{{ index.target }}</code>.</EmptyState
        >
      </div>
      <footer class="bar">
        <span class="muted clipped">{{
          page ? `Page ${starts.length}${page.next === undefined ? ', the last' : ''}` : ''
        }}</span>
        <NButton v-if="!task && (!page || pageVersion !== version)" size="tiny" quaternary @click="show(starts)"
          >Read again</NButton
        >
        <span class="spacer" />
        <NButton size="tiny" :disabled="starts.length === 1" @click="show(starts.slice(0, -1))">Previous</NButton>
        <NButton
          size="tiny"
          :disabled="page?.next === undefined"
          @click="show([...starts, { cursor: page?.next ?? '' }])"
          >Next</NButton
        >
      </footer>
    </template>
  </aside>
</template>

<style scoped>
.terms {
  flex: none;
  width: 320px;
  border-left: 1px solid var(--border);
}
.terms > .bar {
  height: 34px;
}
h2 {
  font-size: 13px;
}
input {
  min-width: 0;
  padding: 2px 6px;
}
.work {
  padding: 0 8px;
}
.list {
  flex: 1;
  min-height: 0;
  overflow-y: auto;
}
thead {
  position: sticky;
  top: 0;
  background: var(--surface);
}
.terms .term {
  width: 65%;
  max-width: 0;
}
.term code {
  white-space: pre;
}
footer {
  border-top: 1px solid var(--border);
  font-size: 12px;
}
</style>
