<script setup lang="ts">
import { Download } from '@vicons/tabler'
import { NButton, NDropdown, NIcon, useMessage, type DropdownDividerOption, type DropdownOption } from 'naive-ui'
import { toErrorData } from '../../src-engine/errors'
import { spellPlan } from '../../src-engine/plan/show'
import type { FileExtension } from '../../src-main/workbench/api'
import { useCopy, useSessionStore } from '../common'
import { download, saveWithDialog } from '../host'
import { EXPORTS } from './export-plan'
import type { PlanEntry } from './plan-desk'

const OPTIONS: (DropdownOption | DropdownDividerOption)[] = [
  ...Object.entries(EXPORTS).map(([key, { label }]) => ({ key, label })),
  { key: 'divider', type: 'divider' },
  { key: 'copy', label: 'Copy as text' },
]

const props = defineProps<{ entry: PlanEntry }>()
const session = useSessionStore()
const message = useMessage()
const copy = useCopy()

async function choose(extension: FileExtension | 'copy'): Promise<void> {
  const { plan, number } = props.entry
  if (extension === 'copy') return copy(spellPlan(plan, 'text'), 'the plan')
  try {
    const content = await EXPORTS[extension].make(plan)
    if (!session.nativeDialogs) return download(`plan-${number}`, extension, content)
    const path = await saveWithDialog(`plan-${number}`, extension, content)
    if (path) message.success(`Saved ${path}`)
  } catch (error) {
    session.report(new Error(`The plan was not exported: ${toErrorData(error).message}`))
  }
}
</script>

<template>
  <NDropdown trigger="click" size="small" placement="bottom-end" :options="OPTIONS" @select="choose">
    <NButton size="tiny" quaternary aria-haspopup="menu">
      <template #icon><NIcon :component="Download" :size="14" aria-hidden="true" /></template>
      Export
    </NButton>
  </NDropdown>
</template>
