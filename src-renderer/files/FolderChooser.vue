<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import { FOLDER_PURPOSES, type FolderPurpose } from '../../src-main/workbench/folder-purposes'
import { DialogCard } from '../common'
import FolderBrowser from './FolderBrowser.vue'

const props = defineProps<{ purpose: FolderPurpose }>()
const emit = defineEmits<{ answer: [path?: string] }>()

const browser = useTemplateRef<InstanceType<typeof FolderBrowser>>('browser')
const name = ref('')

const creating = computed(() => props.purpose === 'create')
const title = computed(() => FOLDER_PURPOSES[props.purpose])
const ready = computed(() => Boolean(browser.value?.typedPath) && (!creating.value || name.value.trim() !== ''))

async function confirm(): Promise<void> {
  const folder = ready.value && (await browser.value?.settle())
  if (folder) emit('answer', creating.value ? folder.path + folder.separator + name.value.trim() : folder.path)
}
</script>

<template>
  <DialogCard :label="title" :width="560" @close="emit('answer')">
    <div class="form">
      <h2>{{ title }}</h2>
      <div v-if="creating" class="row">
        <label for="folder-name">Name</label>
        <NInput
          v-model:value="name"
          placeholder="The new folder's name"
          :input-props="{ id: 'folder-name', spellcheck: false }"
          @keydown.enter="confirm"
        />
      </div>
      <FolderBrowser ref="browser" :label="creating ? 'Inside' : 'Folder'" />
      <div class="row">
        <span class="spacer" />
        <NButton @click="emit('answer')">Cancel</NButton>
        <NButton type="primary" :disabled="!ready" @click="confirm">{{
          creating ? 'Create' : 'Open this folder'
        }}</NButton>
      </div>
    </div>
  </DialogCard>
</template>

<style scoped src="./chooser.css" />
