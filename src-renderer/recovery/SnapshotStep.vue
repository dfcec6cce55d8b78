<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import type { SnapshotReport } from '../../src-engine/query/calls/recovery-api'
import { NewFolderField, useCopy } from '../common'
import { api } from '../host'
import { useDialogWork } from '../workspace'
import CopyReport from './CopyReport.vue'
import { locateBeside } from './neighbours'
import { snapshotPath } from './places'
import StepDialog from './StepDialog.vue'
import type { StepEvents, StepProps } from './steps'

const props = defineProps<StepProps>()
defineEmits<StepEvents>()

const copy = useCopy()
const { task, error, run } = useDialogWork()
const target = ref(snapshotPath(props.path, new Date()))
const report = shallowRef<SnapshotReport>()

async function take(): Promise<void> {
  const { path } = props
  if (!target.value.trim()) return
  report.value = await run(async (running) => {
    const to = await locateBeside(path, target.value)
    return running.call('Taking a snapshot…', (id) => api.snapshotDirectory(id, { path, to }))
  })
}
</script>

<template>
  <StepDialog
    title="Take a snapshot"
    :path="path"
    :task="task"
    :error="error"
    stopped="Nothing was kept."
    @close="$emit('close')"
  >
    <CopyReport v-if="report" :report="report" title="The snapshot is taken"
      ><code>{{ report.directory }}</code></CopyReport
    >
    <template v-else>
      <p>
        A snapshot is a full copy of the directory at this moment, which you can restore or open later. To outlast a
        failing disk, it must lie on another.
      </p>
      <NewFolderField v-model="target" label="Save as" :disabled="task !== undefined" />
    </template>
    <template #actions>
      <template v-if="report">
        <NButton @click="copy(report.directory, 'the path')">Copy the path</NButton>
        <NButton type="primary" @click="$emit('close')">Done</NButton>
      </template>
      <template v-else>
        <NButton @click="$emit('close')">Cancel</NButton>
        <NButton type="primary" :disabled="!target.trim()" @click="take">Take the snapshot</NButton>
      </template>
    </template>
  </StepDialog>
</template>
