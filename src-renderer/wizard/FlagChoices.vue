<script setup lang="ts">
import { computed } from 'vue'
import type { IndexDesign } from '../../src-engine/schema/index-design'
import ChoiceInput from './ChoiceInput.vue'
import type { Draft } from './use-wizard'
import { choicesOf } from './wording'

const FLAGS = ['stopWords', 'stemming', 'normalize', 'ascii'] as const

const props = defineProps<{ draft: Draft }>()
defineEmits<{ wish: [change: Partial<IndexDesign>] }>()

/** A box is fixed where either of its states is disabled. */
const flags = computed(() =>
  FLAGS.flatMap((field) => {
    const [off, on] = choicesOf(field, props.draft.designer.offers(props.draft.design, field))
    return on ? { field, choice: { ...on, disabled: on.disabled ?? off.disabled } } : []
  }),
)
</script>

<template>
  <ChoiceInput
    v-for="{ field, choice } in flags"
    :key="field"
    :choice="choice"
    :checked="draft.design[field]"
    @change="$emit('wish', { [field]: $event })"
  />
</template>
