<script setup lang="ts">
import { computed } from 'vue'
import { countOf } from '../../src-engine/plan'
import type { TextStages } from '../../src-engine/query/index-trial/model'
import type { IndexDesign } from '../../src-engine/schema/index-design'
import { piecesOf, stageRows, visibleTerm } from './stage-rows'

const props = defineProps<{ stages: TextStages; letterCase: IndexDesign['letterCase']; splits: boolean }>()

const rows = computed(() => stageRows(props.stages, props.letterCase))
const terms = computed(() => props.stages.tokens.map(({ forms }) => forms.at(-1) ?? null))
const pieces = computed(() =>
  piecesOf(
    props.stages.text,
    props.stages.tokens.map(({ start, end }) => [start, end]),
  ),
)
</script>

<template>
  <div class="frame" tabindex="0" role="group" aria-label="Stages of the analyzer">
    <table :class="{ splits }">
      <tbody>
        <tr v-if="splits">
          <th scope="row">Text <span v-if="stages.isCut" class="effect">its start</span></th>
          <td :colspan="stages.tokens.length + 1" class="source">
            <span
              v-for="({ text, isMarked }, place) in pieces"
              :key="place"
              :class="{ cut: !isMarked && text.trim() !== '' }"
              >{{ text }}</span
            >
          </td>
        </tr>
        <tr>
          <th scope="row">
            {{ splits ? 'Split' : 'Value' }}
            <span class="effect">{{
              splits ? countOf(stages.tokens.length, 'token') : stages.isCut ? 'its start' : ''
            }}</span>
          </th>
          <td v-for="{ start, forms } in stages.tokens" :key="start">
            <span class="form">{{ visibleTerm(forms[0] ?? '') }}</span>
          </td>
          <td class="rest" />
        </tr>
        <tr v-for="{ title, effect, cells } in rows" :key="title">
          <th scope="row">
            {{ title }} <span class="effect">{{ effect }}</span>
          </th>
          <td v-for="({ text, fate }, place) in cells" :key="place">
            <mark v-if="fate === 'changed'" class="form">{{ text }}</mark>
            <del v-else-if="fate === 'dropped'" class="form">{{ text }}</del>
            <span v-else class="form muted">{{ text }}</span>
          </td>
          <td class="rest" />
        </tr>
        <tr class="result">
          <th scope="row">
            Indexed
            <span class="effect">{{ countOf(new Set(terms.filter((term) => term !== null)).size, 'term') }}</span>
          </th>
          <td v-for="(term, place) in terms" :key="place">
            <span v-if="term !== null" class="form term">{{ visibleTerm(term) }}</span>
          </td>
          <td class="rest" />
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
th {
  position: sticky;
  left: 0;
  width: 170px;
  min-width: 170px;
  padding: 3px 10px;
  border-right: 1px solid var(--border);
  background: var(--panel);
  font-weight: 400;
  text-align: left;
  white-space: nowrap;
}
.effect {
  float: right;
  color: var(--muted);
  font-size: 11px;
  line-height: 19px;
}
td {
  padding: 0 2px;
  font: 12px/1.5 var(--mono);
  white-space: pre;
}
th + td {
  padding-left: 6px;
}
.splits .rest {
  width: 100%;
}
.source.source {
  padding-left: 13px;
}
.cut {
  border-radius: 2px;
  background: var(--danger-ground);
  color: var(--danger);
}
.form {
  padding: 1px 7px;
  border-radius: 4px;
}
del {
  background: var(--danger-ground);
  color: var(--danger);
}
.result > * {
  padding-block: 5px;
  border-top: 1px solid var(--border);
  font-weight: 600;
}
.result .term {
  border-color: var(--accent);
}
</style>
