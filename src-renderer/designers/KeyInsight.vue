<script setup lang="ts">
import { Check, X } from '@vicons/tabler'
import { NIcon } from 'naive-ui'
import { computed } from 'vue'
import type { Shape } from './model/key'
import { keyQueries } from './model/key-queries'
import PartitionPicture from './PartitionPicture.vue'

const props = defineProps<{ shape: Shape; indexed?: boolean }>()

const groups = computed(() => {
  const queries = keyQueries(props.shape)
  const served = queries.filter(({ verdict }) => verdict === 'served')
  return [
    { title: 'The key serves', icon: Check, tone: 'served', queries: served },
    { title: 'The key cannot serve', icon: X, tone: 'unserved', queries: queries.slice(served.length) },
  ]
})
</script>

<template>
  <p v-if="shape.partition.length === 0" class="muted">
    Put a column in the partition key, to see one partition and the queries that the key serves.
  </p>
  <template v-else>
    <PartitionPicture :shape="shape" />
    <section v-for="{ title, icon, tone, queries } in groups" :key="tone" :aria-label="title">
      <h2 class="section-title">{{ title }}</h2>
      <ul>
        <li v-for="({ clause, verdict, reason }, place) in queries" :key="place">
          <NIcon :component="icon" :size="14" :class="tone" aria-hidden="true" />
          <div>
            <code>WHERE {{ clause }}</code>
            <p class="hint">{{ reason }}{{ verdict === 'filters' ? ' Needs ALLOW FILTERING.' : '' }}</p>
          </div>
        </li>
      </ul>
    </section>
    <p v-if="indexed" class="hint">This is the key alone. The table’s indexes serve more.</p>
  </template>
</template>

<style scoped>
li {
  display: flex;
  gap: 6px;
  margin-bottom: 4px;
  overflow-wrap: anywhere;
}
.n-icon {
  flex: none;
  margin-top: 2px;
}
.served {
  color: var(--success);
}
.unserved {
  color: var(--danger);
}
</style>
