<script setup lang="ts">
import { CircleCheck } from '@vicons/tabler'
import { NIcon } from 'naive-ui'
import { NoticeBox } from '../common'
import StatementBox from './StatementBox.vue'
import type { Built } from './wizard-form'

defineProps<{ built: Built; isGone: boolean }>()
</script>

<template>
  <div class="stack step-main">
    <p v-if="!isGone" class="line done" role="status" aria-label="Outcome">
      <NIcon :component="CircleCheck" :size="20" aria-hidden="true" />
      The index {{ built.name }} is ready.
    </p>
    <StatementBox v-if="built.sample && !isGone" title="Sample query" :statements="[built.sample]" />
    <NoticeBox v-else-if="built.sample === null" tone="note">
      There is no sample query, since no search for a value of the column gives a row. Rows are indexed as they are
      written.
    </NoticeBox>
    <StatementBox title="CQL" :statements="built.statements" />
    <NoticeBox v-for="warning in built.warnings" :key="warning" tone="note">{{ warning }}</NoticeBox>
  </div>
</template>

<style scoped>
.done {
  font-size: 15px;
  font-weight: 600;
  overflow-wrap: anywhere;
}
.n-icon {
  flex: none;
  color: var(--success);
}
</style>
