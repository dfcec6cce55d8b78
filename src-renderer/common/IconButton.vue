<script setup lang="ts">
import { NButton, NIcon } from 'naive-ui'
import type { Component } from 'vue'

defineProps<{ icon: Component; label: string }>()
</script>

<template>
  <NButton quaternary size="tiny" :aria-label="label" :title="label">
    <template #icon><NIcon :component="icon" :size="15" aria-hidden="true" /></template>
  </NButton>
</template>
