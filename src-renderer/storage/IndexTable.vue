<script setup lang="ts">
import { NButton } from 'naive-ui'
import { countOf, formatCount } from '../../src-engine/plan'
import type { IndexOverview, StorageOverview } from '../../src-engine/query/inspect/model'
import { INDEX_KIND_NAMES } from '../../src-engine/schema'
import { formatBytes } from '../common'
import { indexColour } from './file-parts'
import { rebuilding, type Chore } from './chores'

defineProps<{ overview: StorageOverview; keyspace: string; browsed: string | undefined; busy: boolean }>()
defineEmits<{ browse: [index: string]; perform: [chore: Chore] }>()

function useOf({ uses, queries }: IndexOverview): string {
  return queries === 0 ? 'no queries yet' : `${formatCount(uses)} of ${countOf(queries, 'query', 'queries')}`
}
</script>

<template>
  <table>
    <thead>
      <tr>
        <th>Index</th>
        <th>Kind</th>
        <th>On</th>
        <th class="figure">On disk</th>
        <th
          class="figure"
          title="The table's queries that it could serve, since it was made or the directory was opened"
        >
          Use
        </th>
        <td />
      </tr>
    </thead>
    <tbody>
      <tr v-for="index in overview.indexes" :key="index.name" :class="{ browsed: index.name === browsed }">
        <th scope="row">
          <span class="name"
            ><span class="swatch" :style="{ background: indexColour(overview, index.name) }" />{{ index.name }}</span
          >
        </th>
        <td class="kind">{{ INDEX_KIND_NAMES[index.kind] }}</td>
        <td>
          <code>{{ index.target }}</code>
        </td>
        <td class="figure">{{ formatBytes(index.bytes) }}</td>
        <td class="figure" :class="{ muted: index.uses === 0 }">{{ useOf(index) }}</td>
        <td class="figure">
          <NButton
            size="tiny"
            :aria-label="`Terms of ${index.name}`"
            :aria-pressed="index.name === browsed"
            @click="$emit('browse', index.name)"
          >
            Terms
          </NButton>
          <NButton
            size="tiny"
            :disabled="busy"
            :aria-label="`Rebuild ${index.name}`"
            :title="rebuilding(keyspace, index.name).cql"
            @click="$emit('perform', rebuilding(keyspace, index.name))"
          >
            Rebuild
          </NButton>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.browsed {
  background: var(--current);
}
.n-button + .n-button {
  margin-left: 6px;
}
.name {
  display: flex;
  align-items: center;
  gap: 5px;
}
.name,
code {
  overflow-wrap: anywhere;
}
.kind {
  white-space: nowrap;
}
</style>
