<script setup lang="ts">
import { computed, useId } from 'vue'
import { typeName } from '../../src-engine/types'
import type { DesignField, IndexDesign } from '../../src-engine/schema/index-design'
import { EmptyState } from '../common'
import ChoiceInput from './ChoiceInput.vue'
import FlagChoices from './FlagChoices.vue'
import type { Draft } from './use-wizard'
import { choicesOf, FIELD_TITLES, titleOf, type Choice } from './wording'

const RADIO_FIELDS = ['target', 'analyzer', 'mode', 'similarity', 'letterCase'] as const

const props = defineProps<{ draft: Draft }>()
const emit = defineEmits<{ wish: [change: Partial<IndexDesign>] }>()

const id = useId()
const choices = (field: DesignField): Choice[] =>
  choicesOf(field, props.draft.designer.offers(props.draft.design, field))
const groups = computed(() =>
  RADIO_FIELDS.map((field) => ({ field, choices: choices(field) })).filter((group) => group.choices.length > 0),
)
const locales = computed(() => choices('locale').sort((a, b) => a.title.localeCompare(b.title)))
const noLocale = computed(() => locales.value.find(({ disabled }) => disabled)?.disabled)
const hasFlags = computed(() => choices('ascii').length > 0)

const locale = computed({ get: () => props.draft.design.locale, set: (code) => emit('wish', { locale: code }) })
/** A tab cannot be typed into a field. */
const delimiter = computed({
  get: () => props.draft.design.delimiter.replace('\t', '\\t'),
  set: (text) => emit('wish', { delimiter: text === '\\t' ? '\t' : text }),
})
</script>

<template>
  <EmptyState v-if="groups.length === 0" title="Nothing to set">
    {{ titleOf('kind', draft.design.kind) }} has no options on {{ typeName(draft.place.column.type) }}. Go on, and try
    it on your rows.
  </EmptyState>
  <div v-else class="options">
    <template v-for="group in groups" :key="group.field">
      <span :id="`${id}-${group.field}`" class="heading">{{ FIELD_TITLES[group.field] }}</span>
      <div role="radiogroup" :aria-labelledby="`${id}-${group.field}`">
        <ChoiceInput
          v-for="choice in group.choices"
          :key="choice.title"
          :group="`${id}-${group.field}`"
          :choice="choice"
          :checked="choice.value === draft.design[group.field]"
          @change="$emit('wish', { [group.field]: choice.value })"
        />
      </div>
      <template v-if="group.field === 'analyzer' && draft.design.analyzer === 'delimiter'">
        <label class="heading" :for="`${id}-delimiter`">Delimiter</label>
        <div class="line">
          <input :id="`${id}-delimiter`" v-model="delimiter" class="field" spellcheck="false" />
          <span :class="draft.design.delimiter.length === 1 ? 'muted' : 'wrong'"
            >One character, or \t for a tab. Items are not trimmed.</span
          >
        </div>
      </template>
    </template>
    <template v-if="locales.length > 0">
      <label class="heading" :for="`${id}-locale`">{{ FIELD_TITLES.locale }}</label>
      <div class="line">
        <select :id="`${id}-locale`" v-model="locale" class="field" :disabled="noLocale !== undefined">
          <option v-for="{ value, title } in locales" :key="title" :value="value">{{ title }}</option>
        </select>
        <i v-if="noLocale" class="muted">{{ noLocale }}</i>
        <span v-else class="muted">For stop words and stems</span>
      </div>
    </template>
    <template v-if="hasFlags">
      <span :id="`${id}-flags`" class="heading">Terms</span>
      <div role="group" :aria-labelledby="`${id}-flags`">
        <FlagChoices :draft="draft" @wish="$emit('wish', $event)" />
      </div>
    </template>
  </div>
</template>

<style scoped>
.options {
  display: grid;
  grid-template-columns: max-content 1fr;
  align-items: baseline;
  gap: 10px 14px;
}
.options > .line {
  align-items: baseline;
  padding-left: 6px;
}
.field {
  flex: none;
  width: 180px;
}
.muted {
  font-size: 12px;
}
.wrong {
  color: var(--danger);
}
</style>
