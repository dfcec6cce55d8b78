<script setup lang="ts">
import { computed, shallowRef, type Component } from 'vue'
import { chooseFolder, useCommands, useSessionStore } from '../common'
import CheckStep from './CheckStep.vue'
import RestoreStep from './RestoreStep.vue'
import SalvageStep from './SalvageStep.vue'
import SnapshotStep from './SnapshotStep.vue'
import type { Step, StepProps } from './steps'

const STEPS: Readonly<Record<Step, Component>> = {
  check: CheckStep,
  salvage: SalvageStep,
  snapshot: SnapshotStep,
  restore: RestoreStep,
}

const session = useSessionStore()
const shown = shallowRef<StepProps & { readonly step: Step }>()

const open = computed(() => (session.connection?.cluster ? undefined : session.connection?.location))
const subject = computed(() => open.value ?? session.damage?.path)

async function start(step: Step): Promise<void> {
  const path = subject.value ?? (await chooseFolder('check'))
  if (path !== undefined) shown.value = { step, path, damaged: session.damage !== undefined }
}

useCommands([
  { id: 'directory.check', enabled: (): boolean => session.busy === undefined, run: (): unknown => start('check') },
  { id: 'directory.snapshot', enabled: (): boolean => open.value !== undefined, run: (): unknown => start('snapshot') },
  {
    id: 'directory.restore',
    enabled: (): boolean => subject.value !== undefined,
    run: (): unknown => start('restore'),
  },
])
</script>

<template>
  <component
    :is="STEPS[shown.step]"
    v-if="shown"
    :path="shown.path"
    :damaged="shown.damaged"
    @mend="shown = { path: shown.path, step: $event, damaged: true }"
    @close="shown = undefined"
  />
</template>
