<script setup lang="ts">
import type { ScreenProps } from '../workspace'
import NewView from './NewView.vue'
import StoredView from './StoredView.vue'

defineProps<ScreenProps<'view-designer'>>()
</script>

<template>
  <NewView v-if="tab.subject.view === undefined" :tab="tab" :connection="connection" />
  <StoredView v-else :tab="tab" :connection="connection" />
</template>
