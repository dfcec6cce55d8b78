<script setup lang="ts">
import { computed } from 'vue'
import { SASI_ANALYZERS } from '../../src-engine/schema'
import { NoticeBox } from '../common'
import type { Tab } from '../workspace'
import RealValues from './RealValues.vue'
import StageTable from './StageTable.vue'
import { useAnswer } from './use-answer'
import type { Draft } from './use-wizard'

const props = defineProps<{ tab: Tab; draft: Draft; examples: readonly string[] }>()
const text = defineModel<string>({ required: true })

const stages = useAnswer(props.tab, 'traceText', () =>
  text.value === '' ? undefined : { cql: props.draft.review.create, text: text.value },
)
const splits = computed(() => SASI_ANALYZERS[props.draft.design.analyzer].tokenizing)
</script>

<template>
  <section class="stack" aria-label="Analyzer" :aria-busy="stages.pending">
    <label class="line">
      <span class="heading">Analyze</span>
      <input v-model="text" class="field spacer" placeholder="Type any text" spellcheck="false" />
    </label>
    <RealValues :values="examples" :chosen="text" @pick="text = $event" />
    <StageTable v-if="stages.value" :stages="stages.value" :letter-case="draft.design.letterCase" :splits="splits" />
    <NoticeBox v-else-if="stages.error" tone="error">{{ stages.error }}</NoticeBox>
    <p v-else-if="text === ''" class="muted">Type a text, to see what each stage of the analyzer does to it.</p>
  </section>
</template>
