<script setup lang="ts">
import { NButton, NProgress, NSpin } from 'naive-ui'
import { computed } from 'vue'
import { countOf } from '../../src-engine/plan'
import { MOD_KEY } from '../common'
import type { PagedRows } from './paged-rows'

/** A result with more rows than this is worth a button that goes to its end. */
const SCREENFUL = 50

const props = defineProps<{ pages: PagedRows }>()
defineEmits<{ end: [] }>()

const extent = computed(() => props.pages.extent.value)
const seeking = computed(() => props.pages.seeking.value)
</script>

<template>
  <strong role="status" aria-label="Row count" class="count"
    >{{ countOf(extent.rowCount, 'row') }}, {{ extent.hasMore ? 'more exist' : 'no more' }}</strong
  >
  <template v-if="seeking">
    <NButton size="tiny" title="Esc" @click="pages.stop()">Stop</NButton>
    <NSpin v-if="seeking.fraction === undefined" :size="12" />
    <NProgress
      v-else
      :percentage="Math.floor(seeking.fraction * 100)"
      :show-indicator="false"
      :height="4"
      color="var(--accent)"
      aria-label="Share of the table that is counted"
      style="width: 120px"
    />
  </template>
  <template v-else>
    <NButton v-if="extent.hasMore" size="tiny" @click="pages.loadMore()">Load more</NButton>
    <NButton
      v-if="extent.hasMore || extent.rowCount > SCREENFUL"
      size="tiny"
      :title="`${MOD_KEY}+End`"
      @click="$emit('end')"
    >
      Go to the end
    </NButton>
  </template>
</template>

<style scoped>
.count {
  font-variant-numeric: tabular-nums;
}
</style>
