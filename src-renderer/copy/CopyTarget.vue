<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import type { FolderPurpose } from '../../src-main/workbench/api'
import { addressOf, useClustersStore } from '../clusters'
import { chooseFolder, useSessionStore } from '../common'
import { api } from '../host'
import type { Direction } from './copy-form'

const props = defineProps<{ direction: Direction }>()
const target = defineModel<string>({ required: true })

const session = useSessionStore()
const clusters = useClustersStore()
const recent = shallowRef<readonly string[]>([])

const isPull = props.direction === 'pull'
const saved = computed(() => clusters.saved.find(({ settings }) => settings.name === target.value))
const choices = computed(() => {
  const known = isPull ? recent.value : clusters.saved.map(({ settings }) => settings.name)
  return [...new Set([target.value, ...known].filter(Boolean))]
})

function take(chosen: string | undefined): void {
  if (chosen !== undefined) target.value = chosen
}

function choose(purpose: FolderPurpose): void {
  chooseFolder(purpose).then(take, session.report)
}

function edit(isNew: boolean): void {
  clusters.ask({ saved: isNew ? undefined : saved.value, verb: 'Save' }).then(take, session.report)
}

if (isPull) api.recentDirectories().then((all) => (recent.value = all.map(({ path }) => path)), session.report)
</script>

<template>
  <div class="group">
    <label class="group">
      <span class="section-title">{{ isPull ? 'To the directory' : 'To the cluster' }}</span>
      <select v-model="target" class="field" :title="target" :disabled="choices.length === 0">
        <option value="" disabled>{{ choices.length > 0 ? 'Choose…' : 'None yet' }}</option>
        <option v-for="choice in choices" :key="choice" :value="choice">{{ choice }}</option>
      </select>
    </label>
    <p v-if="saved && !isPull" class="muted">{{ addressOf(saved.settings) }}</p>
    <div v-if="isPull" class="line">
      <NButton size="tiny" @click="choose('create')">Create a directory…</NButton>
      <NButton size="tiny" @click="choose('open')">Choose another…</NButton>
    </div>
    <div v-else class="line">
      <NButton size="tiny" @click="edit(true)">Add a cluster…</NButton>
      <NButton v-if="saved" size="tiny" @click="edit(false)">Settings…</NButton>
    </div>
  </div>
</template>
