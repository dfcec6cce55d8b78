<script setup lang="ts">
import { counterTexts, formatMilliseconds, type PlanNode } from '../../src-engine/plan'
import { isStacked, rowsText } from '../../src-engine/plan/show'
import OperatorLabel from './OperatorLabel.vue'
import SourceList from './SourceList.vue'

defineProps<{ node: PlanNode; total: number }>()
</script>

<template>
  <li>
    <div class="card">
      <OperatorLabel :node="node" :total="total">
        <span v-if="node.actual" class="spacer figure">{{ formatMilliseconds(node.actual.milliseconds) }}</span>
      </OperatorLabel>
      <p>
        {{ rowsText(node) }}
        <span v-for="text in node.actual ? counterTexts(node.actual) : []" :key="text" class="muted">
          · {{ text }}</span
        >
      </p>
      <SourceList v-if="node.sources?.length" :sources="node.sources" />
      <div
        v-if="node.actual && total > 0"
        class="share"
        :style="{ width: `${(100 * node.actual.milliseconds) / total}%` }"
      />
    </div>
    <ul v-if="node.children.length > 0" :class="isStacked(node) ? 'stacked' : 'abreast'">
      <OperatorBranch v-for="(child, place) in node.children" :key="place" :node="child" :total="total" />
    </ul>
  </li>
</template>

<style scoped>
li {
  --edge: 1px solid color-mix(in srgb, var(--muted) 60%, transparent);
  position: relative;
  display: flex;
  flex: 1 1 0;
  flex-direction: column;
  align-items: center;
}
.card {
  position: relative;
  width: 100%;
  min-width: 200px;
  max-width: 440px;
  padding: 4px 10px 5px;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 6px;
  background: var(--panel);
}
.share {
  position: absolute;
  bottom: 0;
  left: 0;
  height: 2px;
  background: var(--accent);
}
ul {
  position: relative;
  display: flex;
  width: 100%;
  margin: 0;
  padding: 7px 0 0;
}
ul::before,
ul > li::before,
ul > li::after {
  position: absolute;
  top: 0;
}

.abreast::before,
.abreast > li::before {
  left: 50%;
  height: 7px;
  border-left: var(--edge);
  content: '';
}
.abreast > li {
  padding-top: 7px;
}
.abreast > li:not(:only-child) {
  padding-inline: 5px;
}
.abreast > li:not(:only-child)::after {
  inset-inline: 0;
  border-top: var(--edge);
  content: '';
}
.abreast > li:first-child:not(:only-child)::after {
  left: 50%;
}
.abreast > li:last-child:not(:only-child)::after {
  right: 50%;
}

.stacked {
  flex-direction: column;
  max-width: 440px;
  padding: 0 0 0 20px;
}
.stacked > li {
  flex: none;
  padding: 8px 0 0 16px;
}
.stacked > li::before {
  left: 0;
  width: 16px;
  height: 22px;
  border-bottom: var(--edge);
  border-left: var(--edge);
  content: '';
}
.stacked > li:not(:last-child)::after {
  bottom: 0;
  left: 0;
  border-left: var(--edge);
  content: '';
}
</style>
