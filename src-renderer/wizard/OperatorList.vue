<script setup lang="ts">
import { OPERATOR_SPELLINGS, type ServedOperator } from '../../src-engine/schema/index-design'
import OwnMark from './OwnMark.vue'

defineProps<{ operators: readonly ServedOperator[] }>()
</script>

<template>
  <section class="stack">
    <h2>Serves</h2>
    <ul aria-label="Operators served">
      <li v-for="{ operator, support } in operators" :key="operator" class="term">
        {{ OPERATOR_SPELLINGS[operator] }}
        <OwnMark v-if="support === 'sibyl-only'" note="Cassandra does not serve this from the index." />
      </li>
    </ul>
  </section>
</template>

<style scoped>
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  margin: 0;
  padding: 0;
  list-style: none;
}
</style>
