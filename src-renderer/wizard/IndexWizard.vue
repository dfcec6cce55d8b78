<script setup lang="ts">
import { EmptyState } from '../common'
import type { ScreenProps } from '../workspace'

defineProps<ScreenProps<'index-wizard'>>()
</script>

<template>
  <EmptyState :title="tab.title">This screen is not built yet.</EmptyState>
</template>
