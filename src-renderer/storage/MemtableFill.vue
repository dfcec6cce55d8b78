<script setup lang="ts">
import { computed } from 'vue'
import { countOf } from '../../src-engine/plan'
import type { StorageOverview } from '../../src-engine/query/inspect/model'
import { formatBytes } from '../common'

const props = defineProps<{ overview: StorageOverview }>()

const others = computed(() => props.overview.allMemtableBytes - props.overview.memtableBytes)

function widthOf(bytes: number): string {
  const { allMemtableBytes, memtableBudget } = props.overview
  return `${(100 * bytes) / Math.max(allMemtableBytes, memtableBudget)}%`
}
</script>

<template>
  <section aria-label="Memtable">
    <header>
      <h2 class="section-title">Memtable</h2>
      <span v-if="overview.memtableRows === 0">Empty</span>
      <span v-else>{{ countOf(overview.memtableRows, 'row') }} · {{ formatBytes(overview.memtableBytes) }}</span>
      <span v-if="others > 0" class="muted">other tables {{ formatBytes(others) }}</span>
      <span class="spacer" />
      <span class="muted"
        >The largest memtable is flushed when together they reach {{ formatBytes(overview.memtableBudget) }}</span
      >
    </header>
    <div
      class="fill"
      role="meter"
      aria-label="Memtable fill"
      :aria-valuenow="Math.min(overview.memtableBytes, overview.memtableBudget)"
      aria-valuemin="0"
      :aria-valuemax="overview.memtableBudget"
      :aria-valuetext="`${formatBytes(overview.memtableBytes)} of ${formatBytes(overview.memtableBudget)}`"
    >
      <div v-if="overview.memtableBytes > 0" class="own" :style="{ width: widthOf(overview.memtableBytes) }" />
      <div v-if="others > 0" class="others" :style="{ width: widthOf(others) }" />
    </div>
  </section>
</template>

<style scoped>
.fill {
  display: flex;
  height: 10px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--hover);
}
.own {
  min-width: 3px;
  background: var(--accent);
}
.others {
  background: color-mix(in srgb, var(--muted) 45%, transparent);
}
</style>
