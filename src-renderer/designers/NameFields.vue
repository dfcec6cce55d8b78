<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue'
import type { Schema } from '../../src-engine/schema'
import { inputValue } from '../common'
import { hasError } from './model/review'
import RemarkList from './RemarkList.vue'
import type { Designer } from './use-designer'

/** Without a `keyspace`, it names a keyspace itself. The slot takes more fields, before the name. */
const props = defineProps<{ designer: Designer; schema: Schema; keyspace?: string }>()
const emit = defineEmits<{ move: [keyspace: string] }>()

const input = useTemplateRef('input')
onMounted(() => props.designer.altering || input.value?.focus())
</script>

<template>
  <div>
    <div class="line names">
      <label v-if="keyspace !== undefined" class="line">
        <span class="muted">Keyspace</span>
        <input v-if="designer.altering" class="field mono home" :value="keyspace" readonly />
        <select v-else class="field mono" :value="keyspace" @change="emit('move', inputValue($event))">
          <option v-for="{ name } in schema.keyspaces" :key="name" :value="name">{{ name }}</option>
        </select>
      </label>
      <slot />
      <label class="line name">
        <span class="muted">Name</span>
        <input
          ref="input"
          class="field mono spacer"
          spellcheck="false"
          :value="designer.design.name"
          :readonly="designer.altering"
          :aria-invalid="!designer.task && hasError(designer.review.remarks, 'name')"
          @input="designer.edit({ name: inputValue($event) })"
        />
      </label>
    </div>
    <RemarkList v-if="!designer.task" :remarks="designer.review.remarks" place="name" />
  </div>
</template>

<style scoped>
.designer .names {
  flex-wrap: wrap;
  gap: 6px 14px;
  white-space: nowrap;
}
.home,
.names :deep(select) {
  max-width: 160px;
}
.name {
  flex: 1 1 180px;
  max-width: 340px;
}
</style>
