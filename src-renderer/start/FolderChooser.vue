<script setup lang="ts">
import { ArrowUp, Folder } from '@vicons/tabler'
import { NButton, NIcon, NInput, NModal } from 'naive-ui'
import { computed, ref, shallowRef, useTemplateRef } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { FolderListing, FolderPurpose } from '../../src-main/workbench/api'
import { IconButton, NoticeBox } from '../common'
import { api } from '../host'

const props = defineProps<{ purpose: FolderPurpose }>()
const emit = defineEmits<{ choose: [path: string, purpose: FolderPurpose]; cancel: [] }>()

const list = useTemplateRef('list')
const listing = shallowRef<FolderListing>()
const typedPath = ref('')
const name = ref('')
const problem = ref<string>()

const creating = computed(() => props.purpose === 'create')
const title = computed(() => (creating.value ? 'Create a directory' : 'Open a directory'))
const ready = computed(() => typedPath.value !== '' && (!creating.value || name.value.trim() !== ''))

/** Resolves to the listing, or to nothing after showing why there is none. */
async function browse(path?: string): Promise<FolderListing | undefined> {
  const typedBefore = typedPath.value
  try {
    listing.value = await api.listFolders({ path })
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

async function confirm(): Promise<void> {
  const folder = ready.value && (await browse(typedPath.value))
  if (folder)
    emit('choose', creating.value ? folder.path + folder.separator + name.value.trim() : folder.path, props.purpose)
}

void browse()
</script>

<template>
  <NModal
    show
    preset="card"
    size="small"
    :title="title"
    :aria-label="title"
    style="width: 560px"
    @update:show="emit('cancel')"
  >
    <div class="form">
      <div v-if="creating" class="row">
        <label for="folder-name">Name</label>
        <NInput
          v-model:value="name"
          placeholder="The new folder's name"
          :input-props="{ id: 'folder-name', spellcheck: false }"
          @keydown.enter="confirm"
        />
      </div>
      <div class="row">
        <label for="folder-path">{{ creating ? 'Inside' : 'Folder' }}</label>
        <NInput
          v-model:value="typedPath"
          placeholder=""
          :input-props="{ id: 'folder-path', spellcheck: false }"
          @keydown.enter="browse(typedPath || undefined)"
        />
        <IconButton
          :icon="ArrowUp"
          label="Parent folder"
          :disabled="!listing?.parent"
          @click="browse(listing?.parent)"
        />
      </div>
      <div ref="list" class="folders" role="group" aria-label="Folders" tabindex="-1">
        <button
          v-for="folder in listing?.folders"
          :key="folder.path"
          class="plain-button bar"
          @click="enter(folder.path)"
        >
          <NIcon :component="Folder" :size="16" class="muted" aria-hidden="true" />
          <span class="clipped">{{ folder.name }}</span>
        </button>
        <p v-if="listing?.folders.length === 0" class="muted">No folders inside this one.</p>
      </div>
      <NoticeBox v-if="problem" tone="error">{{ problem }}</NoticeBox>
      <div class="row">
        <span class="spacer" />
        <NButton @click="emit('cancel')">Cancel</NButton>
        <NButton type="primary" :disabled="!ready" @click="confirm">{{
          creating ? 'Create' : 'Open this folder'
        }}</NButton>
      </div>
    </div>
  </NModal>
</template>

<style scoped>
.form {
  display: flex;
  flex-direction: column;
  gap: 10px;
}
.row {
  display: flex;
  align-items: center;
  gap: 8px;
}
label {
  flex: 0 0 44px;
}
.folders {
  display: flex;
  flex-direction: column;
  height: 240px;
  overflow: auto;
  border: 1px solid var(--border);
  border-radius: 5px;
}
.folders button {
  height: 28px;
}
.folders button:hover {
  background: var(--hover);
}
.folders p {
  margin: auto;
}
</style>
