<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, useId } from 'vue'
import { INDEX_KIND_NAMES, type IndexDefinition } from '../../src-engine/schema'
import { PLAIN_DESIGN, type IndexDesign, type IndexDesigner } from '../../src-engine/schema/index-design'
import { NoticeBox } from '../common'
import ChoiceInput from './ChoiceInput.vue'
import { choicesOf, FIELD_TITLES, SASI_NOTICE, whyRecommended } from './wording'

/** Without a `design`, the column can have no further index. */
const props = defineProps<{ designer: IndexDesigner; design: IndexDesign | undefined }>()
defineEmits<{ wish: [change: Partial<IndexDesign>]; change: [index: string] }>()

const id = useId()
const goals = computed(() => choicesOf('goal', props.designer.offers(PLAIN_DESIGN, 'goal')))
const kinds = computed(() => (props.design ? props.designer.offers(props.design, 'kind') : []))
const recommended = computed(() => kinds.value.find(({ disabled }) => !disabled)?.value)
const existing = computed(() => {
  const { table, column, replaces } = props.designer.place
  return table.indexes.filter((index: IndexDefinition) => index.columnId === column.id && index !== replaces)
})
</script>

<template>
  <NoticeBox v-for="index in existing" :key="index.id" tone="note">
    This column has the {{ INDEX_KIND_NAMES[index.kind] }} index {{ index.name }}.
    <template #actions>
      <NButton size="tiny" @click="$emit('change', index.name)">Change it instead</NButton>
    </template>
  </NoticeBox>
  <NoticeBox v-if="!design" tone="warning">No index can be added to this column. Choose another.</NoticeBox>

  <fieldset>
    <legend class="heading">{{ FIELD_TITLES.goal }}</legend>
    <div class="cards goals">
      <ChoiceInput
        v-for="choice in goals"
        :key="choice.title"
        card
        :group="`${id}-goal`"
        :choice="choice"
        :checked="choice.value === design?.goal"
        @change="$emit('wish', { goal: choice.value as IndexDesign['goal'] })"
      />
    </div>
  </fieldset>

  <fieldset v-if="design" class="stack">
    <legend class="heading">{{ FIELD_TITLES.kind }}</legend>
    <div class="cards">
      <ChoiceInput
        v-for="choice in choicesOf('kind', kinds)"
        :key="choice.title"
        card
        :group="`${id}-kind`"
        :choice="choice"
        :checked="choice.value === design.kind"
        :badge="choice.value === recommended ? 'Recommended' : undefined"
        @change="$emit('wish', { kind: choice.value as IndexDesign['kind'] })"
      />
    </div>
    <p class="muted">{{ whyRecommended(kinds) }}</p>
    <NoticeBox v-if="design.kind === 'sasi'" tone="warning">{{ SASI_NOTICE }}</NoticeBox>
  </fieldset>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(max(170px, 30%), 1fr));
  gap: 6px;
  margin-top: 8px;
}
</style>
