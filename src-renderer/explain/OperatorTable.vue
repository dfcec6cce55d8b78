<script setup lang="ts">
import { computed } from 'vue'
import type { PlanNode } from '../../src-engine/plan'
import { figureColumns, operatorTime, outline } from '../../src-engine/plan/show'
import OperatorLabel from './OperatorLabel.vue'
import SourceList from './SourceList.vue'

const props = defineProps<{ root: PlanNode }>()

const rows = computed(() => outline(props.root))
const columns = computed(() => figureColumns(rows.value))
const total = computed(() => operatorTime(props.root))
</script>

<template>
  <table aria-label="Table of operators">
    <thead>
      <tr>
        <th>Operator</th>
        <th v-for="{ title, meaning } in columns" :key="title" class="figure" :title="meaning">{{ title }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="({ node, depth }, place) in rows" :key="place">
        <td class="operator">
          <div :class="{ child: depth > 0 }" :style="{ marginLeft: `${14 * depth}px` }">
            <OperatorLabel :node="node" :total="total" />
            <SourceList v-if="node.sources?.length" :sources="node.sources" />
          </div>
        </td>
        <td v-for="column in columns" :key="column.title" class="figure">{{ column.text(node) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.operator {
  width: 100%;
}
.operator > div {
  position: relative;
  min-width: 160px;
}
.child::before {
  position: absolute;
  top: 2px;
  left: -11px;
  width: 7px;
  height: 8px;
  border: solid var(--muted);
  border-width: 0 0 1px 1px;
  content: '';
}
</style>
