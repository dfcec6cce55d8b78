<script setup lang="ts">
import { computed } from 'vue'
import type { PlanNode } from '../../src-engine/plan'
import { operatorTime } from '../../src-engine/plan/show'
import OperatorBranch from './OperatorBranch.vue'

const props = defineProps<{ root: PlanNode }>()
const total = computed(() => operatorTime(props.root))
</script>

<template>
  <ul aria-label="Tree of operators">
    <OperatorBranch :node="root" :total="total" />
  </ul>
</template>

<style scoped>
ul {
  display: flex;
  justify-content: center;
  min-width: min-content;
  margin: 0;
  padding: 0;
  font-size: 12px;
}
</style>
