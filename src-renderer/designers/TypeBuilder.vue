<script setup lang="ts">
import { computed } from 'vue'
import { quoteTypeName, type TypeSyntax } from '../../src-engine/cql'
import {
  choiceOf,
  chooseType,
  COMPOSITE_KINDS,
  partsOf,
  SCALAR_GROUPS,
  TEXT,
  withParts,
  type TypeChoice,
} from './model/type-choices'

/**
 * Builds any CQL type from menus. `printType` spells the result. `label` names the first menu, and starts the names of
 * the others. `mustFreeze` is for a key column, and is set on whatever lies inside another type.
 */
const props = defineProps<{ label: string; userTypes?: readonly string[]; mustFreeze?: boolean; nested?: boolean }>()
const type = defineModel<TypeSyntax>({ required: true })

const parts = computed(() => partsOf(type.value))
const shown = computed(() => (type.value.kind === 'udt' ? quoteTypeName(type.value.name) : type.value.kind))
/** A chosen type that has been dropped stays in the menu, for the engine to refuse by name. */
const typeNames = computed(() => [
  ...new Set([...(props.userTypes ?? []), ...(type.value.kind === 'udt' ? [type.value.name] : [])]),
])
const choice = computed({
  get: () => choiceOf(type.value),
  set: (chosen: TypeChoice) => (type.value = chooseType(type.value, chosen, props.mustFreeze)),
})

function partLabel(place: number): string {
  if (type.value.kind === 'map') return `${props.label}, ${place === 0 ? 'key' : 'value'}`
  return `${props.label}, element${type.value.kind === 'tuple' ? ` ${place + 1}` : ''}`
}

function setParts(changed: readonly TypeSyntax[]): void {
  type.value = withParts(type.value, changed)
}

function setDimension({ target }: Event): void {
  const { valueAsNumber } = target as HTMLInputElement
  if (type.value.kind === 'vector') type.value = { ...type.value, dimension: valueAsNumber || 0 }
}
</script>

<template>
  <span class="type-builder" :class="{ nested }">
    <select v-model="choice" class="field" :aria-label="label" :style="{ width: `calc(${shown.length}ch + 32px)` }">
      <optgroup v-for="(kinds, group) in SCALAR_GROUPS" :key="group" :label="group">
        <option v-for="kind in kinds.filter((one) => !nested || one !== 'counter')" :key="kind">{{ kind }}</option>
      </optgroup>
      <optgroup label="Of other types">
        <option v-for="kind in COMPOSITE_KINDS" :key="kind">{{ kind }}</option>
      </optgroup>
      <optgroup v-if="typeNames.length > 0" label="User types">
        <option v-for="name in typeNames" :key="name" :value="`udt:${name}`">{{ quoteTypeName(name) }}</option>
      </optgroup>
    </select>
    <template v-for="(part, place) in parts" :key="place">
      <span class="mark" aria-hidden="true">{{ place === 0 ? '&lt;' : ',' }}</span>
      <TypeBuilder
        :model-value="part"
        :label="partLabel(place)"
        :user-types="userTypes"
        must-freeze
        nested
        @update:model-value="setParts(parts.with(place, $event))"
      />
    </template>
    <template v-if="type.kind === 'vector'">
      <span class="mark" aria-hidden="true">,</span>
      <input
        class="field dimension"
        type="number"
        min="1"
        :aria-label="`${label}, dimension`"
        :value="type.dimension || ''"
        @input="setDimension"
      />
    </template>
    <template v-if="type.kind === 'tuple'">
      <button
        type="button"
        class="plain-button step"
        title="Add an element"
        :aria-label="`${label}: add an element`"
        @click="setParts([...parts, TEXT])"
      >
        +
      </button>
      <button
        type="button"
        class="plain-button step"
        title="Remove the last element"
        :aria-label="`${label}: remove the last element`"
        :disabled="parts.length === 1"
        @click="setParts(parts.slice(0, -1))"
      >
        −
      </button>
    </template>
    <span v-if="parts.length > 0" class="mark" aria-hidden="true">&gt;</span>
    <label
      v-if="'frozen' in type && !nested"
      class="frozen muted"
      :title="mustFreeze ? 'It must be frozen here' : 'A frozen value is written and read as a whole'"
    >
      <input
        type="checkbox"
        :aria-label="`${label}, frozen`"
        :checked="type.frozen"
        :disabled="mustFreeze && type.frozen"
        @change="type = { ...type, frozen: !type.frozen }"
      />
      frozen
    </label>
  </span>
</template>

<style scoped>
.type-builder {
  display: inline-flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 3px;
  min-width: 0;
}
.nested {
  display: contents;
}
.type-builder .field {
  max-width: 100%;
  height: 26px;
  padding: 0 0 0 4px;
  font: 12px var(--mono);
}
.dimension {
  width: 62px;
}
.mark {
  color: var(--muted);
  font: 12px var(--mono);
}
.step {
  width: 20px;
  border-radius: 4px;
  text-align: center;
}
.step:hover {
  background: var(--hover);
}
.step:disabled {
  opacity: 0.4;
}
.frozen {
  display: inline-flex;
  align-items: center;
  font-size: 12px;
}
</style>
