<script lang="ts">
/** Where the last file was chosen, and at first where Sibyl was launched. */
let lastFolder = '.'
</script>

<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import type { FileRequest } from '../../src-main/workbench/api'
import { DialogCard, useConfirm } from '../common'
import { api } from '../host'
import FolderBrowser from './FolderBrowser.vue'

const props = defineProps<{ request: FileRequest }>()
const emit = defineEmits<{ answer: [path?: string] }>()

const confirm = useConfirm()
const browser = useTemplateRef<InstanceType<typeof FolderBrowser>>('browser')
const name = ref(props.request.name ?? '')
const saving = props.request.purpose === 'save'
const ready = computed(() => Boolean(browser.value?.typedPath) && name.value.trim() !== '')

async function choose(): Promise<void> {
  const folder = ready.value && (await browser.value?.settle())
  if (!folder) return
  const typed = name.value.trim()
  const file = saving && !typed.includes('.') ? `${typed}.${props.request.extensions[0]}` : typed
  const { path, exists } = await api.locateFile({ folder: folder.path, name: file })
  const question = { title: `Replace ${file}?`, content: `${path} exists already.`, yes: 'Replace', destructive: true }
  if (saving && exists && !(await confirm(question))) return
  lastFolder = folder.path
  emit('answer', path)
}
</script>

<template>
  <DialogCard :label="request.title" :width="560" @close="emit('answer')">
    <div class="form">
      <h2>{{ request.title }}</h2>
      <div class="row">
        <label for="file-name">File</label>
        <NInput
          v-model:value="name"
          placeholder="A name in the folder below, or a whole path"
          :input-props="{ id: 'file-name', spellcheck: false }"
          @keydown.enter.prevent="choose"
        />
      </div>
      <FolderBrowser
        ref="browser"
        label="Folder"
        :start="lastFolder"
        :extensions="request.extensions"
        :chosen-file="name"
        @pick="name = $event"
        @take="choose"
      />
      <div class="row">
        <span class="spacer" />
        <NButton @click="emit('answer')">Cancel</NButton>
        <NButton type="primary" :disabled="!ready" @click="choose">{{ saving ? 'Save' : 'Open' }}</NButton>
      </div>
    </div>
  </DialogCard>
</template>

<style scoped src="./chooser.css" />
