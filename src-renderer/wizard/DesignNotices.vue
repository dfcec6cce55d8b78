<script setup lang="ts">
import { computed } from 'vue'
import { portabilityNote } from '../../src-engine/errors'
import type { DesignReview } from '../../src-engine/schema/index-design'
import { NoticeBox } from '../common'

/** Of the engine's warnings only the portability notes are shown, unless `whole`. `more` are those of the data. */
const props = defineProps<{ review: DesignReview; more?: readonly string[]; whole?: boolean }>()

const notes = computed(() =>
  props.review.warnings.filter((warning: string) => props.whole || warning.startsWith(portabilityNote(''))),
)
const cautions = computed(() => [...(props.more ?? []), ...props.review.cautions])
</script>

<template>
  <section v-if="review.refusal || cautions.length + notes.length > 0" class="stack" aria-label="Warnings">
    <NoticeBox v-if="review.refusal" tone="error">{{ review.refusal }}</NoticeBox>
    <NoticeBox v-for="text in cautions" :key="text" tone="warning">{{ text }}</NoticeBox>
    <NoticeBox v-for="text in notes" :key="text" tone="note">{{ text }}</NoticeBox>
  </section>
</template>
