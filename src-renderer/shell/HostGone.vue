<script setup lang="ts">
import { NButton } from 'naive-ui'
import { EmptyState } from '../common'

defineProps<{ reason: 'stopped' | 'replaced' }>()

function reload(): void {
  location.reload()
}
</script>

<template>
  <main class="column">
    <EmptyState v-if="reason === 'replaced'" title="Sibyl is open in another tab">
      Your queries have moved there.
      <template #actions><NButton type="primary" @click="reload">Use this tab instead</NButton></template>
    </EmptyState>
    <EmptyState v-else title="Sibyl has stopped">
      Run <code>sibyl open --browser</code> again, and use the new address that it prints.
    </EmptyState>
  </main>
</template>
