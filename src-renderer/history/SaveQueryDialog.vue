<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import type { SavedQuery } from '../../src-main/workbench/api'
import { CqlText, DialogCard, NoticeBox, useSessionStore } from '../common'
import { api } from '../host'

const props = defineProps<{ suggestion: string; text: string; keyspace: string | undefined }>()
const emit = defineEmits<{ saved: [name: string, text: string]; close: [] }>()

const session = useSessionStore()
const typed = ref(props.suggestion)
const existing = shallowRef<readonly SavedQuery[]>()
const name = computed(() => typed.value.trim())
const replaced = computed(() => existing.value?.find((query: SavedQuery) => query.name === name.value))

async function save(): Promise<void> {
  const query = { name: name.value, text: props.text, keyspace: props.keyspace }
  if (query.name === '' || !existing.value) return
  await api.saveQuery(query)
  emit('saved', query.name, query.text)
  emit('close')
}

api.searchSavedQueries('').then((all: SavedQuery[]) => (existing.value = all), session.report)
</script>

<template>
  <DialogCard label="Save as a named query" :width="480" @close="emit('close')">
    <form class="dialog-form" @submit.prevent="save().catch(session.report)">
      <h2>Save as a named query</h2>
      <label class="line"
        >Name <input v-model="typed" class="field spacer" maxlength="200" spellcheck="false" autocomplete="off"
      /></label>
      <NoticeBox v-if="replaced" tone="warning">
        This replaces the saved query of that name:
        <CqlText class="replaced" :statements="[replaced.preview]" verbatim />
      </NoticeBox>
      <div class="bar buttons">
        <NButton size="small" @click="emit('close')">Cancel</NButton>
        <NButton size="small" type="primary" attr-type="submit" :disabled="name === '' || !existing">
          {{ replaced ? 'Replace' : 'Save' }}
        </NButton>
      </div>
    </form>
  </DialogCard>
</template>

<style scoped>
.replaced {
  max-height: 72px;
  overflow: hidden;
}
.buttons {
  justify-content: flex-end;
  padding: 0;
}
</style>
