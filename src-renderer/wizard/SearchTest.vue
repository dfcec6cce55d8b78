<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { isBlankSearch, type IndexSearch, type SearchOperator } from '../../src-engine/schema/index-design'
import { CqlText, NoticeBox, TaskProgress } from '../common'
import { onTableWritten, type Tab } from '../workspace'
import MatchTable from './MatchTable.vue'
import RealValues from './RealValues.vue'
import { searchSummary } from './search-summary'
import { visibleTerm } from './stage-rows'
import { useAnswer } from './use-answer'
import type { Draft } from './use-wizard'
import { SEARCHES } from './wording'

const props = defineProps<{ tab: Tab; draft: Draft; examples: readonly string[] }>()
const search = defineModel<IndexSearch>({ required: true })

/** The search for which the user asked to read every row. */
const widened = ref<string>()
const whole = computed(() => widened.value === JSON.stringify(search.value))
const trial = useAnswer(
  props.tab,
  'trySearch',
  () =>
    isBlankSearch(search.value)
      ? undefined
      : { cql: props.draft.review.create, search: search.value, whole: whole.value },
  'Searching…',
)
onTableWritten(
  () => props.draft.place.table.name,
  () => trial.pending || trial.again(),
)

const operators = computed(() =>
  props.draft.review.operators.flatMap(({ operator }) => (operator === 'in' ? [] : operator)),
)
const inputs = computed(() => SEARCHES[search.value.operator])

function edit(part: keyof IndexSearch, { target }: Event): void {
  search.value = { ...search.value, [part]: (target as HTMLInputElement).value as SearchOperator }
}

function pick(text: string): void {
  search.value = { ...search.value, text, second: text }
}

function narrow(): void {
  widened.value = undefined
}
</script>

<template>
  <section class="stack search" aria-label="Test search" :aria-busy="trial.pending">
    <div class="line">
      <h2 class="clipped subject">Find rows where {{ draft.place.column.name }}</h2>
      <select class="field" aria-label="Operator" :value="search.operator" @change="edit('operator', $event)">
        <option v-for="operator in operators" :key="operator" :value="operator">{{ SEARCHES[operator][0] }}</option>
      </select>
      <input
        class="field spacer"
        :aria-label="inputs[1]"
        :placeholder="inputs[1]"
        :value="search.text"
        spellcheck="false"
        @input="edit('text', $event)"
      />
      <input
        v-if="inputs[2]"
        class="field spacer"
        :aria-label="inputs[2]"
        :placeholder="inputs[2]"
        :value="search.second"
        spellcheck="false"
        @input="edit('second', $event)"
      />
    </div>
    <RealValues :values="examples" :chosen="search.text" @pick="pick" />

    <div v-if="whole && trial.task" class="line">
      <TaskProgress :task="trial.task" />
      <NButton size="small" @click="narrow">Cancel</NButton>
    </div>
    <NoticeBox v-else-if="trial.error" tone="error">
      {{ trial.error }}
      <template v-if="whole" #actions><NButton size="tiny" @click="trial.again">Try again</NButton></template>
    </NoticeBox>
    <template v-else-if="trial.value">
      <div class="line outcome">
        <span role="status" aria-label="Matches">{{ searchSummary(trial.value) }}</span>
        <NButton v-if="!trial.value.isWhole" size="tiny" @click="widened = JSON.stringify(search)"
          >Search every row</NButton
        >
        <span class="spacer" />
        <template v-if="trial.value.terms">
          <span class="muted">{{
            trial.value.terms.length > 0 ? 'Searched as' : 'The analyzer leaves no term to search for.'
          }}</span>
          <span v-for="term in trial.value.terms" :key="term" class="term clipped">{{ visibleTerm(term) }}</span>
        </template>
      </div>
      <NoticeBox v-for="warning in trial.value.warnings" :key="warning" tone="note">{{ warning }}</NoticeBox>
      <MatchTable v-if="trial.value.rows.length > 0" :trial="trial.value" :column="draft.place.column.name" />
      <CqlText class="query" :statements="[trial.value.cql]" />
    </template>
    <p v-else-if="!trial.pending" class="muted">Type a search, to see the rows that the index would find.</p>
  </section>
</template>

<style scoped>
.search.search {
  flex: 1 0 0;
  min-height: 210px;
}
.subject {
  max-width: 40%;
}
.line > select.field {
  flex: none;
}
.outcome.outcome {
  flex-wrap: wrap;
  gap: 4px 6px;
}
.query {
  display: -webkit-box;
  flex: none;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
</style>
