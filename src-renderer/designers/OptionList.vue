<script setup lang="ts">
import { computed } from 'vue'
import type { TableOption } from './model/option-catalogue'
import { fallbackOf, withOption, type OptionsDesign } from './model/options'
import type { Remark } from './model/review'
import OptionField from './OptionField.vue'

const props = defineProps<{ offered: readonly TableOption[]; remarks: readonly Remark[] }>()
const options = defineModel<OptionsDesign>({ required: true })

const fields = computed(() =>
  props.offered.map((option) => ({ ...option, fallback: fallbackOf(option, options.value) })),
)
const common = computed(() => fields.value.filter((option) => option.common))
const rare = computed(() => fields.value.filter((option) => !option.common))
const startsOpen = rare.value.some(({ name }) => name in options.value)
</script>

<template>
  <section>
    <h2 class="section-title">Options</h2>
    <OptionField
      v-for="option in common"
      :key="option.name"
      :option="option"
      :remarks="remarks"
      :model-value="options[option.name]"
      @update:model-value="options = withOption(options, option.name, $event)"
    />
    <details :open="startsOpen">
      <summary class="muted">More options</summary>
      <OptionField
        v-for="option in rare"
        :key="option.name"
        class="rare"
        :option="option"
        :remarks="remarks"
        :model-value="options[option.name]"
        @update:model-value="options = withOption(options, option.name, $event)"
      />
    </details>
  </section>
</template>

<style scoped>
.rare {
  margin-top: 6px;
}
</style>
