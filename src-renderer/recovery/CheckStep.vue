<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import { countOf, listOf } from '../../src-engine/plan'
import type { CheckReport, DamageFinding, Severity } from '../../src-engine/query/calls/recovery-api'
import { formatBytes, NoticeBox, OutcomeLine, useSessionStore, type Task } from '../common'
import { api } from '../host'
import { rebuilding } from '../storage/chores'
import { useDialogWork } from '../workspace'
import StepDialog from './StepDialog.vue'
import type { StepEvents, StepProps } from './steps'

const SEVERITIES = {
  lost: { tone: 'error', label: 'Unreadable' },
  rebuildable: { tone: 'warning', label: 'Can be rebuilt' },
  note: { tone: 'note', label: 'Note' },
} as const satisfies Record<Severity, object>

const props = defineProps<StepProps>()
defineEmits<StepEvents>()

const session = useSessionStore()
const { task, error, run } = useDialogWork()
const report = shallowRef<CheckReport>()

const findings = computed(() =>
  Object.keys(SEVERITIES).flatMap((kind) => report.value?.findings.filter(({ severity }) => severity === kind) ?? []),
)
const hasLoss = computed(() => findings.value.some(({ severity }) => severity === 'lost'))

function scope({ files, bytes, tables, indexes, views }: CheckReport): string {
  const parts = [countOf(tables, 'table'), countOf(indexes, 'index', 'indexes'), countOf(views, 'view')]
  return `Read ${countOf(files, 'file')} of ${formatBytes(bytes)}: ${listOf(parts)}.`
}

/** A remedy names the command, where the app has a button. */
function forTheApp(remedy: string): string {
  return remedy
    .replace('Run "sibyl salvage"', 'Salvage the directory')
    .replace('run "sibyl salvage"', 'salvage the directory')
}

/** The statement that mends a finding in place, if its directory is the open one. */
function mending({ severity, owner = '' }: DamageFinding): string | undefined {
  const index = severity === 'rebuildable' && /^index (\w+)\.(\w+)$/.exec(owner)
  return index && session.connection?.location === props.path ? rebuilding(index[1], index[2]).cql : undefined
}

async function check(first?: string): Promise<void> {
  report.value = undefined
  report.value = await run(async (running: Task) => {
    if (first !== undefined) await running.runScript(first, 'Rebuilding…')
    return running.call('Checking…', (id) => api.checkDirectory(id, { path: props.path }))
  })
  if (report.value?.sound && session.connection) session.damage = undefined
}

void check()
</script>

<template>
  <StepDialog
    title="Check the directory"
    :path="path"
    :task="task"
    :error="error"
    stopped="The check is incomplete."
    @close="$emit('close')"
  >
    <template v-if="report">
      <div class="group">
        <OutcomeLine v-if="report.sound" tone="success">No damage was found</OutcomeLine>
        <OutcomeLine v-else-if="hasLoss" tone="danger">Some data cannot be read</OutcomeLine>
        <OutcomeLine v-else tone="warning">There is damage, but no data is lost</OutcomeLine>
        <p class="muted">{{ scope(report) }}</p>
      </div>
      <section v-if="findings.length > 0" class="group" aria-label="Findings">
        <NoticeBox v-for="(finding, order) in findings" :key="order" :tone="SEVERITIES[finding.severity].tone">
          <p>
            <b>{{ SEVERITIES[finding.severity].label }}{{ finding.owner && `: ${finding.owner}` }}</b>
            <code class="file">{{ finding.file }}</code>
          </p>
          <p>{{ finding.problem }}</p>
          <p>{{ forTheApp(finding.remedy) }}</p>
          <template #actions>
            <NButton v-if="mending(finding)" size="tiny" :title="mending(finding)" @click="check(mending(finding))">
              Rebuild
            </NButton>
          </template>
        </NoticeBox>
      </section>
      <p v-if="!report.sound" class="muted">
        A salvage copies all that is readable to a new directory, and leaves this one as it is. A restore puts a
        snapshot in this one's place.
      </p>
    </template>
    <p v-else class="muted">
      It verifies every checksum, and each index and view against its table. It changes nothing.
    </p>
    <template #actions>
      <template v-if="report && !report.sound">
        <NButton @click="$emit('close')">Close</NButton>
        <NButton @click="$emit('mend', 'restore')">Restore a snapshot…</NButton>
        <NButton type="primary" @click="$emit('mend', 'salvage')">Salvage…</NButton>
      </template>
      <template v-else>
        <NButton @click="check()">Check again</NButton>
        <NButton type="primary" @click="$emit('close')">Done</NButton>
      </template>
    </template>
  </StepDialog>
</template>

<style scoped>
.file {
  margin-left: 8px;
}
</style>
