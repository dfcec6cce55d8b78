<script setup lang="ts">
import { Copy, ExternalLink } from '@vicons/tabler'
import { CqlText, IconButton, useCopy } from '../common'
import type { Draft } from '../schema'
import { scriptOf } from './fix-script'
import type { PlanEntry } from './plan-desk'

const props = defineProps<{ entry: PlanEntry }>()
const emit = defineEmits<{ draft: [draft: Draft] }>()
const copy = useCopy()

function text(): string {
  return scriptOf([props.entry.plan.statement])
}

function edit(): void {
  emit('draft', { title: `Plan ${props.entry.number}`, text: `${text()}\n`, keyspace: props.entry.plan.keyspace })
}
</script>

<template>
  <div class="statement">
    <CqlText class="spacer text" :statements="[entry.plan.statement]" />
    <IconButton :icon="Copy" label="Copy the statement" @click="copy(text(), 'the statement')" />
    <IconButton :icon="ExternalLink" label="Edit the statement in a new tab" @click="edit" />
  </div>
</template>

<style scoped>
.statement {
  display: flex;
  align-items: flex-start;
}
.text {
  max-height: 76px;
  padding: 2px 0;
  overflow: auto;
}
</style>
