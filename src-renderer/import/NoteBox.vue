<script setup lang="ts">
import { NButton } from 'naive-ui'
import type { ImportNote, ImportOptions } from '../../src-engine/query/calls/import-api'
import { NoticeBox } from '../common'

defineProps<{ note: ImportNote; tone: 'warning' | 'note' }>()
defineEmits<{ choose: [options: ImportOptions] }>()
</script>

<template>
  <NoticeBox :tone="tone">
    {{ note.message }}
    <div class="choices">
      <NButton v-for="{ label, options } in note.choices" :key="label" size="tiny" @click="$emit('choose', options)">
        {{ label }}
      </NButton>
      <slot />
    </div>
  </NoticeBox>
</template>

<style scoped>
.choices {
  display: flex;
  flex-wrap: wrap;
  gap: 0 6px;
}
.choices :deep(.n-button) {
  margin-top: 5px;
}
</style>
