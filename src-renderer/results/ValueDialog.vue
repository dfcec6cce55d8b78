<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import type { ResultColumn } from '../../src-main/workbench/api'
import { useCopy } from '../common'

defineProps<{ column: ResultColumn; value: string | null }>()
defineEmits<{ close: [] }>()

const copy = useCopy()
</script>

<template>
  <NModal
    show
    preset="card"
    size="small"
    :title="column.name"
    :aria-label="column.name"
    style="width: 640px"
    @update:show="$emit('close')"
  >
    <p v-if="value === null" class="muted">Null: this row has no value here.</p>
    <p v-else-if="value === ''" class="muted">An empty value, which is not null.</p>
    <pre v-else tabindex="0">{{ value }}</pre>
    <template #footer>
      <div class="footer">
        <code class="muted">{{ column.type }}</code>
        <NButton v-if="value" size="small" @click="copy(value, `the value of ${column.name}`)">Copy</NButton>
      </div>
    </template>
  </NModal>
</template>

<style scoped>
pre {
  max-height: 60vh;
  padding: 10px;
  overflow: auto;
  border-radius: 5px;
  background: var(--panel);
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.footer {
  display: flex;
  align-items: center;
  justify-content: space-between;
}
</style>
