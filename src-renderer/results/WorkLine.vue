<script setup lang="ts">
import { computed } from 'vue'
import { countOf, formatCount } from '../../src-engine/plan'
import { formatDuration } from '../common'
import type { Extent } from './paged-rows'

const props = defineProps<{ extent: Extent; counters: boolean }>()

const work = computed(() => {
  const { rowsRead, rowsMerged, postingsRead, sstablesRead } = props.extent.work
  return [
    {
      text: `${countOf(rowsRead, 'row')} read`,
      meaning: 'Stored rows that were visited, whether or not they matched',
    },
    {
      text: `${formatCount(rowsMerged)} merged`,
      meaning: 'Rows that were assembled whole and checked, such as those in a memtable or in several SSTables',
    },
    { text: countOf(postingsRead, 'posting'), meaning: 'Entries read from indexes' },
    { text: countOf(sstablesRead, 'SSTable'), meaning: 'Data files that were searched' },
  ]
})
</script>

<template>
  <span class="clipped muted work" role="group" aria-label="Time and work">
    <span title="Time in the engine">{{ formatDuration(extent.milliseconds) }}</span>
    <span v-for="{ text, meaning } in counters ? work : []" :key="meaning" :title="meaning"> · {{ text }}</span>
  </span>
</template>

<style scoped>
.work {
  flex: 1 1 200px;
  text-align: right;
}
</style>
