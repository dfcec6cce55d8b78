<script setup lang="ts">
import { computed } from 'vue'
import { KeyMark } from '../common'
import type { Shape } from './model/key'
import { sampleRows, sampleValue } from './model/partition-sample'

const props = defineProps<{ shape: Shape }>()

const rows = computed(() => sampleRows(props.shape))
const heads = computed(() => [
  ...props.shape.partition.map((column) => ({ column, kind: 'partition' as const })),
  ...props.shape.statics.map((column) => ({ column, kind: 'static' as const })),
])
const caption = computed(() => {
  const { clustering, statics } = props.shape
  if (clustering.length === 0) return 'With no clustering column, each partition is one row.'
  const shared = statics.length > 0 ? ', and share the static values' : ''
  return `Its rows lie together, in this order${shared}.`
})
</script>

<template>
  <section aria-label="One partition">
    <h2 class="section-title">One partition</h2>
    <div class="picture">
      <p v-for="{ column, kind } in heads" :key="column.id" class="line head">
        <KeyMark :kind="kind" />
        <code class="clipped"
          >{{ column.name || '…' }} <span class="muted">= {{ sampleValue(column.type, 0) }}</span></code
        >
      </p>
      <div v-if="rows[0].length > 0" class="rows" role="group" aria-label="Sample rows" tabindex="0">
        <table class="mono">
          <thead>
            <tr>
              <th v-for="{ id, name, descending } in shape.clustering" :key="id" class="sorted">
                {{ name || '…' }}
                <span :title="descending ? 'Descending' : 'Ascending'">{{ descending ? '↓' : '↑' }}</span>
              </th>
              <th v-for="{ id, name } in shape.regulars" :key="id">{{ name || '…' }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(row, line) in rows" :key="line">
              <td v-for="(value, place) in row" :key="place" :class="{ sorted: place < shape.clustering.length }">
                {{ value }}
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </div>
    <p class="hint">{{ caption }} The values are made up.</p>
  </section>
</template>

<style scoped>
.picture {
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 6px;
}
.head {
  padding: 2px 8px;
  background: var(--panel);
}
.rows {
  overflow-x: auto;
}
.designer table {
  min-width: 100%;
  border-collapse: collapse;
  font-size: 11px;
}
th,
td {
  max-width: 140px;
  padding: 3px 8px;
  overflow: hidden;
  border-top: 1px solid var(--border);
  text-align: left;
  text-overflow: ellipsis;
  white-space: nowrap;
}
td {
  color: var(--muted);
}
.sorted {
  background: var(--current);
  color: var(--syntax-name);
}
</style>
