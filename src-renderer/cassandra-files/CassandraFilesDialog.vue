<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, nextTick, ref, watch } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import { DialogCard, EmptyState, NewFolderField, NoticeBox, plain, TaskProgress, useSessionStore } from '../common'
import { useFolderDrop } from '../files'
import { api } from '../host'
import { useLeave, useWorkspaceStore } from '../workspace'
import { agreedTabs, type LoadState } from './hand-over'
import { loadLabel, newForm, withPaths } from './source-form'
import SourcePlan from './SourcePlan.vue'
import SourceSettings from './SourceSettings.vue'
import { usePlan } from './use-plan'

const props = defineProps<{ path: string }>()
const emit = defineEmits<{ close: [] }>()

const session = useSessionStore()
const workspace = useWorkspaceStore()
const leave = useLeave()
const form = ref(newForm(props.path))
const { plan, task, error, ready } = usePlan(() => form.value, api.previewCassandraFiles)
const target = ref('')
const refusal = ref<string>()

const open = computed(() => (session.connection?.cluster ? undefined : session.connection))

api.proposeDirectory(props.path).then((path) => (target.value ||= path), session.report)
watch([target, form], () => (refusal.value = undefined))
useFolderDrop((path) => (form.value = withPaths(form.value, [...form.value.paths, path])))

/** The tab of the directory does the work, so that it can go on behind others. */
async function load(): Promise<void> {
  const state: LoadState = { form: plain(form.value) }
  refusal.value = undefined
  try {
    const path = await api.placeDirectory({ path: target.value.trim(), outside: state.form.paths })
    if (path !== open.value?.location) await leave(() => session.openDirectory(path, true))
    if (session.openError) return void (refusal.value = session.openError.message)
    if (open.value?.location !== path) return
    await nextTick()
    agreedTabs.add(workspace.open({ screen: 'cassandra-files' }, { state }))
    emit('close')
  } catch (cause) {
    refusal.value = toErrorData(cause).message
  }
}
</script>

<template>
  <DialogCard label="Open Cassandra's files" :width="1040" @close="emit('close')">
    <div class="column job dialog" :aria-busy="task !== undefined">
      <header>
        <h2>Open Cassandra's files</h2>
        <p class="muted">
          Sibyl loads them into a directory of its own, where you can query and index them. They are only read.
        </p>
      </header>
      <div class="parts">
        <SourceSettings v-model="form" :plan="plan" :disabled="session.busy !== undefined" />
        <div class="body" role="region" aria-label="Preview" tabindex="0">
          <NoticeBox v-if="error" tone="error">{{ error.message }}</NoticeBox>
          <SourcePlan v-if="plan" v-model="form" :plan="plan" :disabled="session.busy !== undefined" />
          <TaskProgress v-else-if="task" :task="task" />
          <EmptyState v-else-if="!error" title="Add a folder">
            A node's data directory, a keyspace, a table or a snapshot.
          </EmptyState>
        </div>
      </div>
      <NoticeBox v-if="refusal" tone="error">{{ refusal }}</NoticeBox>
      <footer>
        <NewFolderField v-model="target" label="Into the Sibyl directory" class="target" />
        <NButton
          v-if="open && open.location !== target"
          size="small"
          :title="open.location"
          @click="target = open.location"
        >
          Use the open one
        </NButton>
        <span class="spacer" />
        <NButton size="small" @click="emit('close')">Cancel</NButton>
        <NButton
          size="small"
          type="primary"
          :disabled="!ready || !target.trim() || session.busy !== undefined"
          @click="load"
        >
          {{ loadLabel(plan) }}
        </NButton>
      </footer>
    </div>
  </DialogCard>
</template>

<style scoped>
.dialog {
  height: min(600px, 100vh - 80px);
  font-size: 13px;
  line-height: 1.45;
}
h2 {
  font-size: 15px;
}
.dialog .parts {
  margin: 10px -16px 0;
  border-block: 1px solid var(--border);
}
.notice {
  margin-top: 10px;
}
footer {
  display: flex;
  align-items: flex-end;
  gap: 8px;
  padding-top: 10px;
}
.dialog .target {
  flex: 0 1 520px;
}
</style>
