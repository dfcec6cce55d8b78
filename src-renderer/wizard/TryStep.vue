<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { analyzerOf, goalOperator, type IndexSearch } from '../../src-engine/schema/index-design'
import { NoticeBox, TaskProgress } from '../common'
import { onTableWritten, useWorkspaceStore, type Tab } from '../workspace'
import AnalyzerTest from './AnalyzerTest.vue'
import DesignNotices from './DesignNotices.vue'
import IndexFacts from './IndexFacts.vue'
import OperatorList from './OperatorList.vue'
import SearchTest from './SearchTest.vue'
import { useAnswer } from './use-answer'
import type { Draft } from './use-wizard'

const props = defineProps<{ tab: Tab; draft: Draft }>()
const workspace = useWorkspaceStore()
const typedText = defineModel<string>('text')
const typedSearch = defineModel<IndexSearch>('search')

const survey = useAnswer(
  props.tab,
  'surveyIndex',
  () => ({ cql: props.draft.review.create, goal: props.draft.design.goal }),
  'Reading the column…',
)
onTableWritten(() => props.draft.place.table.name, survey.again)

const analyzes = computed(() => analyzerOf(props.draft.review.index, props.draft.place.column).kind !== 'noop')
const examples = computed(() => (props.draft.design.target === 'entries' ? [] : (survey.value?.examples ?? [])))

const text = computed({
  get: () => typedText.value ?? examples.value.at(0) ?? '',
  set: (typed) => (typedText.value = typed),
})
const search = computed({
  get: (): IndexSearch => {
    const { design, review } = props.draft
    const given = typedSearch.value ?? survey.value?.search ?? { operator: goalOperator(design), text: '' }
    const isServed = review.operators.some(({ operator }) => operator === given.operator)
    return isServed ? given : { ...given, operator: goalOperator(design) }
  },
  set: (typed) => (typedSearch.value = typed),
})

function open(screen: 'import' | 'rows'): void {
  const { keyspace, name } = props.draft.place.table
  workspace.open({ screen, keyspace, table: name })
}
</script>

<template>
  <div class="stack step-main" :aria-busy="survey.pending">
    <AnalyzerTest v-if="analyzes" v-model="text" :tab="tab" :draft="draft" :examples="examples" />
    <p v-else class="muted">This index has no analyzer: it takes each value exactly as it is stored.</p>
    <SearchTest v-model="search" :tab="tab" :draft="draft" :examples="analyzes ? [] : examples" />
  </div>
  <aside class="stack step-side" aria-label="About the index" tabindex="0">
    <OperatorList :operators="draft.review.operators" />
    <IndexFacts
      v-if="survey.value"
      :survey="survey.value"
      :unit="draft.place.column.kind === 'static' ? 'partition' : 'row'"
    >
      <NoticeBox v-if="survey.value.values === 0" tone="note">
        {{
          survey.value.isWhole
            ? 'The column has no value yet. Import or insert rows to try the index on, or create it now.'
            : 'The column is null in every row of the sample. A test search can still read every row.'
        }}
        <div v-if="survey.value.isWhole" class="line next">
          <NButton size="tiny" @click="open('import')">Import a file</NButton>
          <NButton size="tiny" @click="open('rows')">Add rows</NButton>
        </div>
      </NoticeBox>
      <DesignNotices :review="draft.review" :more="survey.value.warnings" />
    </IndexFacts>
    <TaskProgress v-else-if="survey.task" :task="survey.task" />
    <DesignNotices v-else-if="survey.error && draft.review.refusal" :review="draft.review" />
    <NoticeBox v-else-if="survey.error" tone="error">
      {{ survey.error }}
      <template #actions><NButton size="tiny" @click="survey.again">Try again</NButton></template>
    </NoticeBox>
  </aside>
</template>

<style scoped>
.next {
  flex-wrap: wrap;
  margin-top: 6px;
}
</style>
