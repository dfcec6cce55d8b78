<script setup lang="ts">
import { portabilityNote } from '../../src-engine/errors'
import { NoticeBox } from '../common'

defineProps<{ warnings: readonly string[]; aboveRows: boolean }>()
</script>

<template>
  <div v-if="warnings.length > 0" class="warnings" :class="{ 'above-rows': aboveRows }">
    <NoticeBox v-for="text in warnings" :key="text" :tone="text.startsWith(portabilityNote('')) ? 'note' : 'warning'">
      {{ text }}
    </NoticeBox>
  </div>
</template>

<style scoped>
.warnings {
  display: flex;
  flex-direction: column;
  gap: 1px;
  overflow: auto;
}
.above-rows {
  flex: none;
  max-height: 45%;
}
</style>
