<script setup lang="ts">
import { computed } from 'vue'
import type { ImportOptions, ImportPlan } from '../../src-engine/query/calls/import-api'
import { readingControls, type ReadingControl } from './reading-options'

const props = defineProps<{ chosen: ImportOptions; plan: ImportPlan | undefined }>()
const emit = defineEmits<{ change: [options: ImportOptions] }>()

const inForce = computed((): ImportOptions => {
  const given = Object.entries(props.chosen).filter(([, value]) => value !== undefined)
  return { format: props.plan?.format, ...props.plan?.options, ...Object.fromEntries(given) }
})
const controls = computed(() => readingControls(inForce.value.format, props.plan?.sourceTables ?? [], inForce.value))

function placeOf({ option, choices = [] }: ReadingControl): number {
  return choices.findIndex(([value]) => value === inForce.value[option])
}

function change({ option, kind, choices = [] }: ReadingControl, { target }: Event): void {
  const { value, checked } = target as HTMLInputElement
  const typed = value === '' ? undefined : kind === 'number' ? Number(value) : value
  emit('change', { [option]: kind === 'flag' ? checked : kind === 'choice' ? choices[Number(value)]?.[0] : typed })
}
</script>

<template>
  <template v-for="control in controls" :key="control.option">
    <label v-if="control.kind === 'flag'" class="flag" :title="control.hint">
      <input type="checkbox" :checked="inForce[control.option] === true" @change="change(control, $event)" />
      {{ control.label }}
    </label>
    <label v-else class="setting">
      <span>{{ control.label }}</span>
      <select v-if="control.choices" class="field" :value="placeOf(control)" @change="change(control, $event)">
        <option :value="-1">Automatic</option>
        <option v-for="([, name], place) in control.choices" :key="place" :value="place">{{ name }}</option>
      </select>
      <input
        v-else
        class="field"
        :type="control.kind"
        min="0"
        spellcheck="false"
        :placeholder="String(inForce[control.option] ?? control.hint ?? '')"
        :value="chosen[control.option]"
        @input="change(control, $event)"
      />
    </label>
  </template>
</template>
