<script setup lang="ts">
import { X } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { computed, nextTick, useTemplateRef } from 'vue'
import { IconButton, inputValue } from '../common'
import type { Pairs } from './model/option-catalogue'

/** The entries of a map. With `settings`, their names come from that list. `what` is one entry: "data centre". */
const props = defineProps<{ what: string; valueName: string; settings?: readonly string[]; start?: string }>()
const pairs = defineModel<Pairs>({ required: true })

const root = useTemplateRef('root')
const unused = computed(() => props.settings?.filter((setting) => !pairs.value.some(([name]) => name === setting)))

async function focusRow(place: number): Promise<void> {
  await nextTick()
  const row = root.value?.querySelectorAll('.pair')[place]
  ;(row?.querySelector<HTMLElement>('.name') ?? root.value?.querySelector<HTMLElement>('.add'))?.focus()
}

function add(): void {
  const place = pairs.value.length
  pairs.value = [...pairs.value, [unused.value?.[0] ?? '', props.start ?? '']]
  void focusRow(place)
}

function remove(place: number): void {
  pairs.value = pairs.value.toSpliced(place, 1)
  void focusRow(place)
}
</script>

<template>
  <div ref="root" class="pairs">
    <div v-for="([name, value], place) in pairs" :key="place" class="pair line">
      <select
        v-if="settings"
        class="field mono name"
        :value="name"
        :aria-label="`Name of ${what} ${place + 1}`"
        @change="pairs = pairs.with(place, [inputValue($event), value])"
      >
        <option v-for="setting in [name, ...(unused ?? [])].sort()" :key="setting" :value="setting">
          {{ setting }}
        </option>
      </select>
      <input
        v-else
        class="field mono name"
        spellcheck="false"
        placeholder="name"
        :value="name"
        :aria-label="`Name of ${what} ${place + 1}`"
        @input="pairs = pairs.with(place, [inputValue($event), value])"
      />
      <input
        class="field mono value"
        spellcheck="false"
        :placeholder="valueName.toLowerCase()"
        :value="value"
        :aria-label="`${valueName} of ${name || `${what} ${place + 1}`}`"
        @input="pairs = pairs.with(place, [name, inputValue($event)])"
      />
      <IconButton :icon="X" :label="`Remove ${name || `${what} ${place + 1}`}`" @click="remove(place)" />
    </div>
    <NButton v-if="unused?.length !== 0" class="add" size="small" @click="add">Add a {{ what }}</NButton>
  </div>
</template>

<style scoped>
.pairs {
  display: flex;
  flex-direction: column;
  gap: 4px;
}
.name {
  flex: 0 1 270px;
}
.value {
  flex: 0 1 120px;
}
</style>
