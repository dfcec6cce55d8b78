<script setup lang="ts">
import { Download } from '@vicons/tabler'
import { NButton, NDropdown, NIcon, type DropdownDividerOption, type DropdownOption } from 'naive-ui'
import { spellPlan } from '../../src-engine/plan/show'
import type { FileExtension } from '../../src-main/workbench/api'
import { useCommands, useCopy, useSaveFile } from '../common'
import { EXPORTS } from './export-plan'
import type { PlanEntry } from './plan-desk'

const OPTIONS: (DropdownOption | DropdownDividerOption)[] = [
  ...Object.entries(EXPORTS).map(([key, { label }]) => ({ key, label })),
  { key: 'divider', type: 'divider' },
  { key: 'copy', label: 'Copy as text' },
]

const props = defineProps<{ entry: PlanEntry }>()
const saveFile = useSaveFile()
const copy = useCopy()

async function choose(extension: FileExtension | 'copy'): Promise<void> {
  const { plan, number } = props.entry
  if (extension === 'copy') return copy(spellPlan(plan, 'text'), 'the plan')
  await saveFile('plan', `plan-${number}`, extension, () => EXPORTS[extension].make(plan))
}

useCommands([
  ...Object.entries(EXPORTS).map(([extension, { label }]) => ({
    title: `Export the plan: ${label}`,
    run: (): unknown => choose(extension as FileExtension),
  })),
  { title: 'Copy the plan as text', run: (): unknown => choose('copy') },
])
</script>

<template>
  <NDropdown trigger="click" size="small" placement="bottom-end" :options="OPTIONS" @select="choose">
    <NButton size="tiny" quaternary aria-haspopup="menu">
      <template #icon><NIcon :component="Download" :size="14" aria-hidden="true" /></template>
      Export
    </NButton>
  </NDropdown>
</template>
