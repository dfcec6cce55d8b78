<script setup lang="ts">
import { NButton } from 'naive-ui'
import { useId } from 'vue'
import { chooseFolder } from './choose-file'
import { useSessionStore } from './session-store'

/** The path of a folder to write, typed or chosen. It stands in a `.job`. */
defineProps<{ label: string; disabled?: boolean }>()
const path = defineModel<string>({ required: true })

const id = useId()
const session = useSessionStore()

function choose(): void {
  chooseFolder('create').then((chosen) => (path.value = chosen ?? path.value), session.report)
}
</script>

<template>
  <div class="group">
    <label :for="id" class="section-title">{{ label }}</label>
    <div class="line">
      <input
        :id="id"
        v-model="path"
        class="field"
        :title="path"
        :disabled="disabled"
        spellcheck="false"
        autocomplete="off"
      />
      <NButton size="small" :disabled="disabled" @click="choose">Choose…</NButton>
    </div>
  </div>
</template>

<style scoped>
.group .line .field {
  flex: 1;
  height: 28px;
}
</style>
