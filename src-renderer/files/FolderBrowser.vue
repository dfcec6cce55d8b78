<script setup lang="ts">
import { ArrowUp, File, Folder } from '@vicons/tabler'
import { NIcon, NInput } from 'naive-ui'
import { ref, shallowRef, useTemplateRef } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { FolderListing } from '../../src-main/workbench/api'
import { IconButton, NoticeBox } from '../common'
import { api } from '../host'

const props = defineProps<{ label: string; start?: string; extensions?: readonly string[]; chosenFile?: string }>()
defineEmits<{ pick: [name: string]; take: [] }>()

const list = useTemplateRef('list')
const listing = shallowRef<FolderListing>()
const typedPath = ref('')
const problem = ref<string>()

/** Resolves to the listing, or to nothing after showing why there is none. */
async function browse(path?: string): Promise<FolderListing | undefined> {
  const typedBefore = typedPath.value
  try {
    listing.value = await api.listFolders({ path, extensions: props.extensions })
    if (typedPath.value === typedBefore) typedPath.value = listing.value.path
    problem.value = undefined
    return listing.value
  } catch (error) {
    problem.value = toErrorData(error).message
    return undefined
  }
}

async function enter(path: string): Promise<void> {
  await browse(path)
  list.value?.focus()
  list.value?.scrollTo(0, 0)
}

void browse(props.start)
defineExpose({ typedPath, settle: (): Promise<FolderListing | undefined> => browse(typedPath.value) })
</script>

<template>
  <div class="row">
    <label for="folder-path">{{ label }}</label>
    <NInput
      v-model:value="typedPath"
      placeholder=""
      :input-props="{ id: 'folder-path', spellcheck: false }"
      @keydown.enter="browse(typedPath || undefined)"
    />
    <IconButton :icon="ArrowUp" label="Parent folder" :disabled="!listing?.parent" @click="browse(listing?.parent)" />
  </div>
  <div ref="list" class="entries" role="group" :aria-label="extensions ? 'Folders and files' : 'Folders'" tabindex="-1">
    <button v-for="folder in listing?.folders" :key="folder.path" class="plain-button bar" @click="enter(folder.path)">
      <NIcon :component="Folder" :size="16" class="muted" aria-hidden="true" />
      <span class="clipped">{{ folder.name }}</span>
    </button>
    <button
      v-for="name in listing?.files"
      :key="name"
      class="plain-button bar"
      :aria-pressed="name === chosenFile"
      @click="$emit('pick', name)"
      @dblclick="$emit('take')"
    >
      <NIcon :component="File" :size="16" class="muted" aria-hidden="true" />
      <span class="clipped">{{ name }}</span>
    </button>
    <p v-if="listing?.folders.length === 0 && listing.files.length === 0" class="muted">
      {{ extensions ? `No folder or ${extensions.join(', ')} file here.` : 'No folders inside this one.' }}
    </p>
  </div>
  <NoticeBox v-if="problem" tone="error">{{ problem }}</NoticeBox>
</template>

<style scoped src="./chooser.css" />
<style scoped>
.entries {
  display: flex;
  flex-direction: column;
  height: 240px;
  overflow: auto;
  border: 1px solid var(--border);
  border-radius: 5px;
}
.entries button {
  height: 28px;
}
.entries button:hover {
  background: var(--hover);
}
.entries button[aria-pressed='true'] {
  background: var(--selected);
}
.entries p {
  margin: auto;
}
</style>
