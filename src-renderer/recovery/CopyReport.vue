<script setup lang="ts">
import { countOf } from '../../src-engine/plan'
import type { SnapshotReport } from '../../src-engine/query/calls/recovery-api'
import { formatBytes, OutcomeLine } from '../common'

defineProps<{ title: string; report: SnapshotReport }>()
</script>

<template>
  <div class="group">
    <OutcomeLine tone="success">{{ title }}</OutcomeLine>
    <p class="muted">
      {{ countOf(report.tables, 'table') }}, in {{ countOf(report.files, 'file') }} of {{ formatBytes(report.bytes) }}.
    </p>
    <slot />
  </div>
</template>
