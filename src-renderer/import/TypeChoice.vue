<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef } from 'vue'
import { SCALAR_KINDS } from '../../src-engine/types'

const props = defineProps<{ label: string; proposed: string }>()
const type = defineModel<string>({ required: true })

const COMMON = SCALAR_KINDS.filter((kind) => kind !== 'counter').sort()
const listed = computed(() => [...new Set([props.proposed, type.value, ...COMMON])].filter(Boolean))
const typing = ref(false)
const input = useTemplateRef('input')
const select = useTemplateRef('select')

async function choose({ target }: Event): Promise<void> {
  const { value } = target as HTMLSelectElement
  if (value !== '') return void (type.value = value)
  typing.value = true
  await nextTick()
  input.value?.select()
}

async function stopTyping(refocus: boolean): Promise<void> {
  if (type.value.trim() === '') type.value = props.proposed
  typing.value = false
  await nextTick()
  if (refocus) select.value?.focus()
}
</script>

<template>
  <input
    v-if="typing"
    ref="input"
    v-model="type"
    class="field"
    :aria-label="label"
    placeholder="list<text>"
    spellcheck="false"
    @blur="stopTyping(false)"
    @keydown.enter.exact="stopTyping(true)"
  />
  <select v-else ref="select" class="field" :aria-label="label" :title="type" :value="type" @change="choose">
    <option v-for="name in listed" :key="name" :value="name">
      {{ name === proposed && name !== type ? `${name} (proposed)` : name }}
    </option>
    <option value="">Another type…</option>
  </select>
</template>
