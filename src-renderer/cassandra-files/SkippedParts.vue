<script setup lang="ts">
import type { SkippedPart } from '../../src-engine/query/calls/sstables-api'
import { NoticeBox } from '../common'

const KINDS: Readonly<Record<SkippedPart['kind'], string>> = {
  index: 'the index',
  view: 'the view',
  options: 'options of',
  mask: 'the mask of',
}

defineProps<{ skipped: readonly SkippedPart[] }>()
</script>

<template>
  <NoticeBox v-for="({ kind, name, reason }, order) in skipped" :key="order" tone="warning">
    <b>Without {{ KINDS[kind] }} {{ name }}:</b> {{ reason }}
  </NoticeBox>
</template>
