<script setup lang="ts">
import { computed, useId } from 'vue'
import type { OptionValue, Pairs, TableOption } from './model/option-catalogue'
import { spanOf, startOf, variantOf } from './model/options'
import { hasError, type Remark } from './model/review'
import PairList from './PairList.vue'
import RemarkList from './RemarkList.vue'

const props = defineProps<{ option: TableOption; remarks: readonly Remark[] }>()
/** Undefined for the default. */
const value = defineModel<OptionValue | undefined>({ required: true })

const id = useId()
const pairs = computed(() => (typeof value.value === 'object' ? value.value : undefined))
const variant = computed(() => pairs.value && variantOf(props.option, pairs.value))
const isMark = ([name]: Pairs[number]): boolean => name === variant.value?.mark?.[0]

const text = computed({
  get: () => (typeof value.value === 'string' ? value.value : ''),
  set: (typed: string) => (value.value = typed),
})
const variantLabel = computed({
  get: () => variant.value?.label ?? '',
  set: (label: string): void => {
    const chosen = props.option.variants?.find((one) => one.label === label)
    value.value = chosen && startOf(chosen)
  },
})
const settings = computed({
  get: (): Pairs => pairs.value?.filter((pair) => !isMark(pair)) ?? [],
  set: (changed: Pairs) => (value.value = [...(pairs.value?.filter(isMark) ?? []), ...changed]),
})
/** A stored value may be spelled in another case. */
const choices = computed(() => [...new Set([...(props.option.choices ?? []), text.value])].filter(Boolean))

const defaultLabel = computed(() => {
  const { fallback } = props.option
  if (typeof fallback === 'string') return `Default (${fallback})`
  const usual = variantOf(props.option, fallback)
  return usual?.mark ? `Default (${usual.label})` : 'Default'
})
const span = computed(() => props.option.kind === 'seconds' && spanOf(text.value || String(props.option.fallback)))
</script>

<template>
  <div class="option">
    <label :for="id" :title="option.name">{{ option.label }}</label>
    <div class="line">
      <select v-if="option.variants" :id="id" v-model="variantLabel" class="field control">
        <option value="">{{ defaultLabel }}</option>
        <option v-for="{ label } in option.variants" :key="label">{{ label }}</option>
      </select>
      <select v-else-if="option.choices" :id="id" v-model="text" class="field control">
        <option value="">{{ defaultLabel }}</option>
        <option v-for="choice in choices" :key="choice">{{ choice }}</option>
      </select>
      <textarea v-else-if="text.includes('\n')" :id="id" v-model="text" class="field spacer" rows="3" />
      <input
        v-else
        :id="id"
        v-model="text"
        class="field"
        :class="option.name === 'comment' ? 'spacer' : 'control mono'"
        :spellcheck="false"
        :placeholder="option.name === 'comment' ? option.hint : String(option.fallback)"
        :aria-invalid="hasError(remarks, `option:${option.name}`)"
      />
      <span v-if="option.name !== 'comment'" class="hint">{{ span ? `${span}. ` : '' }}{{ option.hint }}</span>
    </div>
    <PairList
      v-if="variant && variant.settings?.length !== 0"
      v-model="settings"
      class="more"
      what="setting"
      role="group"
      :aria-label="`Settings of ${option.name}`"
      value-name="Value"
      :settings="variant.settings"
    />
    <RemarkList class="more" :remarks="remarks" :place="`option:${option.name}`" />
  </div>
</template>

<style scoped>
.option {
  display: grid;
  grid-template-columns: 128px minmax(0, 1fr);
  align-items: center;
  gap: 4px 6px;
}
.control {
  flex: none;
  width: 170px;
}
.designer textarea.field {
  height: auto;
}
.hint {
  line-height: 1.2;
}
.more {
  grid-column: 2;
}
</style>
