<script setup lang="ts">
import type { ColumnKind } from '../../src-engine/schema'

const NAMES: Readonly<Record<ColumnKind, string>> = {
  partition: 'Partition key',
  clustering: 'Clustering',
  static: 'Static',
  regular: 'Regular',
}

/** With no `roles` to choose from, it only names the role. */
defineProps<{ label: string; roles: readonly ColumnKind[] }>()
const role = defineModel<ColumnKind>({ required: true })
</script>

<template>
  <select v-if="roles.length > 0" v-model="role" class="field" :aria-label="label">
    <option v-for="kind in roles" :key="kind" :value="kind">{{ NAMES[kind] }}</option>
  </select>
  <span v-else class="stated muted">{{ NAMES[role] }}</span>
</template>

<style scoped>
.stated {
  padding-left: 10px;
  line-height: 26px;
}
</style>
