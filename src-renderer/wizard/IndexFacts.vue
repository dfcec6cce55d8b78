<script setup lang="ts">
import { computed } from 'vue'
import { countOf, formatCount, formatShare } from '../../src-engine/plan'
import type { IndexSurvey } from '../../src-engine/query/index-trial/model'
import { excerpt } from '../../src-engine/types'
import { formatBytes } from '../common'
import { visibleTerm } from './stage-rows'

const ROUGH = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 })

/** `unit` is what holds a value: a partition, for a static column. */
const props = defineProps<{ survey: IndexSurvey; unit: 'row' | 'partition' }>()

const figures = computed(() => {
  const { isWhole, rows, values, distinctValues, distinctTerms, bytes } = props.survey
  const count = (figure: number | undefined): string | undefined =>
    figure === undefined ? undefined : isWhole ? formatCount(figure) : `about ${ROUGH.format(figure)}`
  return Object.entries({
    [props.unit === 'row' ? 'Rows' : 'Partitions']: count(rows),
    'With a value': count(values === rows ? undefined : values),
    'Distinct values': count(distinctValues),
    'Distinct terms': count(distinctTerms === distinctValues ? undefined : distinctTerms),
    'Estimated size': bytes > 0 ? `about ${formatBytes(bytes)}` : undefined,
  }).filter(([, figure]) => figure !== undefined)
})
const common = computed(() => props.survey.commonTerms.filter(({ rows }) => rows > 1))
</script>

<template>
  <section class="stack" aria-label="Figures">
    <h2>Figures</h2>
    <dl>
      <template v-for="[name, figure] in figures" :key="name">
        <dt class="muted">{{ name }}</dt>
        <dd>{{ figure }}</dd>
      </template>
    </dl>
    <p class="muted basis">
      {{
        survey.isWhole
          ? `Counted in every ${unit}.`
          : `From a sample of ${countOf(survey.rowsRead, unit)}, and the table’s statistics.`
      }}
    </p>
  </section>
  <slot />
  <section v-if="common.length > 0" class="stack" aria-label="Most common terms">
    <h2>Most common terms{{ survey.isWhole ? '' : ' in the sample' }}</h2>
    <dl>
      <template v-for="({ term, rows }, place) in common" :key="place">
        <dt class="clipped common" :style="{ '--share': `${(100 * rows) / common[0].rows}%` }">
          {{ visibleTerm(excerpt(term)) || '(empty)' }}
        </dt>
        <dd>{{ survey.isWhole ? countOf(rows, unit) : formatShare(rows / survey.rowsRead) }}</dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: minmax(0, 1fr) max-content;
  gap: 2px 12px;
  margin: 0;
}
dd {
  margin: 0;
  font-variant-numeric: tabular-nums;
  text-align: right;
}
.basis {
  font-size: 12px;
}
.common {
  padding: 0 6px;
  border-radius: 3px;
  background: linear-gradient(var(--selected), var(--selected)) left / var(--share) no-repeat;
  font: 12px/19px var(--mono);
}
</style>
