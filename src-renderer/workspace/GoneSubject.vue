<script setup lang="ts">
import { NButton } from 'naive-ui'
import { EmptyState } from '../common'
import type { Tab } from './tab'
import { useWorkspaceStore } from './workspace-store'

defineProps<{ tab: Tab; name: string }>()
const workspace = useWorkspaceStore()
</script>

<template>
  <div class="column">
    <EmptyState :title="`${name} no longer exists`">
      This tab shows it again if it is made anew.
      <template #actions><NButton size="small" @click="workspace.close(tab)">Close the tab</NButton></template>
    </EmptyState>
  </div>
</template>
