<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import { formatCount, listOf } from '../../src-engine/plan'
import type { SalvageReport } from '../../src-engine/query/calls/recovery-api'
import { NewFolderField, NoticeBox, OutcomeLine, useSessionStore } from '../common'
import { api } from '../host'
import { useDialogWork, useLeave } from '../workspace'
import { locateBeside, neighboursOf } from './neighbours'
import { salvagePath } from './places'
import StepDialog from './StepDialog.vue'
import type { StepEvents, StepProps } from './steps'

const props = defineProps<StepProps>()
const emit = defineEmits<StepEvents>()

const session = useSessionStore()
const leave = useLeave()
const { task, error, run } = useDialogWork()
const target = ref('')
const report = shallowRef<SalvageReport>()

void neighboursOf(props.path).then((neighbours) => (target.value ||= salvagePath(props.path, neighbours)))

async function salvage(): Promise<void> {
  const { path } = props
  report.value = await run(async (running) => {
    const to = await locateBeside(path, target.value)
    return running.call('Salvaging…', (id) => api.salvageDirectory(id, { path, to }))
  })
}

function open(directory: string): Promise<void> {
  return leave(() => (emit('close'), session.openDirectory(directory, false)))
}
</script>

<template>
  <StepDialog
    title="Salvage the directory"
    :path="path"
    :task="task"
    :error="error"
    stopped="Nothing was kept."
    @close="emit('close')"
  >
    <template v-if="report">
      <div class="group">
        <OutcomeLine v-if="report.losses.length === 0" tone="success">All the data was salvaged</OutcomeLine>
        <OutcomeLine v-else tone="warning">What was readable was salvaged</OutcomeLine>
        <code>{{ report.directory }}</code>
      </div>
      <section v-if="report.losses.length > 0" class="group" aria-label="Lost">
        <h2 class="section-title">Lost</h2>
        <NoticeBox v-for="({ description }, order) in report.losses" :key="order" tone="warning">{{
          description
        }}</NoticeBox>
      </section>
      <NoticeBox v-for="note in report.notes" :key="note" tone="note">{{ note }}</NoticeBox>
      <table v-if="report.tables.length > 0" aria-label="Rows salvaged">
        <thead>
          <tr>
            <th>Table</th>
            <th class="figure">Stored rows copied</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ name, rows } in report.tables" :key="name">
            <td>{{ name }}</td>
            <td class="figure">{{ formatCount(rows) }}</td>
          </tr>
        </tbody>
      </table>
      <p v-if="report.rebuilt.length > 0" class="muted">Built anew: {{ listOf(report.rebuilt) }}.</p>
    </template>
    <template v-else>
      <p>
        All that can be read is copied to a new directory, and its indexes and views are built anew. You will see what
        was lost. The damaged directory is not changed.
      </p>
      <NewFolderField v-model="target" label="New directory" :disabled="task !== undefined" />
    </template>
    <template #actions>
      <NButton @click="emit('close')">{{ report ? 'Close' : 'Cancel' }}</NButton>
      <NButton v-if="report" type="primary" @click="open(report.directory)">Open the new directory</NButton>
      <NButton v-else type="primary" :disabled="!target.trim()" @click="salvage">Salvage</NButton>
    </template>
  </StepDialog>
</template>
