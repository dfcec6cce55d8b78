<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef, useId } from 'vue'
import type { SnapshotReport } from '../../src-engine/query/calls/recovery-api'
import { chooseFolder, formatMoment, nameOf, NoticeBox, useSessionStore, type Task } from '../common'
import { api } from '../host'
import { useDialogWork, useLeave } from '../workspace'
import CopyReport from './CopyReport.vue'
import { neighboursOf } from './neighbours'
import { knownSnapshots, snapshotPath, type KnownSnapshot } from './places'
import StepDialog from './StepDialog.vue'
import type { StepEvents, StepProps } from './steps'

const props = defineProps<StepProps>()
defineEmits<StepEvents>()

const id = useId()
const session = useSessionStore()
const leave = useLeave()
const { task, error, run } = useDialogWork()
const known = shallowRef<readonly KnownSnapshot[]>([])
const other = ref<string>()
const chosen = ref<string>()
const keep = ref(!props.damaged)
/** The snapshot of what the restore replaces. */
const kept = ref<string>()
const report = shallowRef<SnapshotReport>()

const name = nameOf(props.path)
const choices = computed(() => [
  ...known.value.map(({ path, takenAt }) => ({ path, title: formatMoment(takenAt), detail: nameOf(path) })),
  ...(other.value ? [{ path: other.value, title: nameOf(other.value), detail: other.value }] : []),
])

void neighboursOf(props.path).then((neighbours) => (known.value = knownSnapshots(props.path, neighbours)))

async function choose(): Promise<void> {
  const path = await chooseFolder('snapshot')
  if (path === undefined) return
  if (!known.value.some((one) => one.path === path)) other.value = path
  chosen.value = path
}

/** The directory is closed meanwhile, so that no tab goes on showing what it held. */
async function restore(running: Task, snapshot: string): Promise<SnapshotReport> {
  const { path } = props
  const wasOpen = session.connection?.location === path
  let restored: SnapshotReport | undefined
  if (wasOpen) await session.close()
  try {
    // Names go by the second, and must differ.
    const to = snapshotPath(path, new Date(Math.max(Date.now(), (known.value.at(0)?.takenAt ?? 0) + 1000)))
    if (keep.value && !kept.value) {
      kept.value = (await running.call('Taking a snapshot…', (at) => api.snapshotDirectory(at, { path, to }))).directory
    }
    return (restored = await running.call('Restoring…', (at) =>
      api.restoreSnapshot(at, { snapshot, path, replace: true }),
    ))
  } finally {
    if (wasOpen || (restored && !session.connection)) await session.openDirectory(path, false)
  }
}

async function start(snapshot: string): Promise<void> {
  const go = async (): Promise<void> => void (report.value = await run((running) => restore(running, snapshot)))
  return session.connection?.location === props.path ? leave(go) : go()
}
</script>

<template>
  <StepDialog
    title="Restore a snapshot"
    :path="path"
    :task="task"
    :error="error"
    stopped="The directory is as it was."
    @close="$emit('close')"
  >
    <CopyReport v-if="report" :report="report" title="The snapshot is restored">
      <p v-if="kept">
        What {{ name }} held before is in <code>{{ kept }}</code>
      </p>
    </CopyReport>
    <fieldset v-else :disabled="task !== undefined">
      <div class="group" role="radiogroup" aria-label="Snapshot">
        <span class="section-title">Snapshot</span>
        <label v-for="choice in choices" :key="choice.path" class="line" :title="choice.path">
          <input v-model="chosen" type="radio" :name="id" :value="choice.path" />
          <span class="title">{{ choice.title }}</span>
          <span class="muted clipped">{{ choice.detail }}</span>
        </label>
        <p v-if="choices.length === 0" class="muted">None lies beside the directory under the name that Sibyl gives.</p>
      </div>
      <NButton size="small" :disabled="task !== undefined" @click="choose().catch(session.report)">
        Choose {{ choices.length > 0 ? 'another' : 'a snapshot' }}…
      </NButton>
      <NoticeBox tone="warning">
        <b>All keyspaces, tables and rows in {{ name }} are replaced by the snapshot's.</b>
        {{
          keep ? 'Later changes will be only in the snapshot that is taken first.' : 'Later changes are lost for good.'
        }}
        A damaged snapshot is refused, and changes nothing.
      </NoticeBox>
      <label class="line"
        ><input v-model="keep" type="checkbox" /> First take a snapshot of {{ name }} as it is now</label
      >
    </fieldset>
    <template #actions>
      <NButton v-if="report" type="primary" @click="$emit('close')">Done</NButton>
      <template v-else>
        <NButton @click="$emit('close')">Cancel</NButton>
        <NButton type="error" :disabled="!chosen" @click="chosen && start(chosen)">Replace {{ name }}</NButton>
      </template>
    </template>
  </StepDialog>
</template>

<style scoped>
fieldset {
  display: flex;
  flex-direction: column;
  gap: 10px;
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
fieldset > .n-button {
  align-self: start;
}
.title {
  flex: none;
}
</style>
