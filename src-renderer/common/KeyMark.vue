<script setup lang="ts">
import { computed } from 'vue'
import type { ColumnKind } from '../../src-engine/schema'

const MARKS: Record<ColumnKind, { text: string; meaning: string } | undefined> = {
  partition: { text: 'PK', meaning: 'Partition key' },
  clustering: { text: 'CK', meaning: 'Clustering column' },
  static: { text: 'S', meaning: 'Static column' },
  regular: undefined,
}

const props = defineProps<{ kind: ColumnKind }>()
const mark = computed(() => MARKS[props.kind])
</script>

<template>
  <span v-if="mark" class="key-mark" :class="kind" role="img" :aria-label="mark.meaning" :title="mark.meaning">
    {{ mark.text }}
  </span>
</template>

<style scoped>
.key-mark {
  flex: none;
  width: 20px;
  border: 1px solid;
  border-radius: 3px;
  color: var(--muted);
  font: 700 9px/12px var(--sans);
  text-align: center;
}
.partition {
  color: var(--warning);
}
.clustering {
  color: var(--syntax-name);
}
</style>
