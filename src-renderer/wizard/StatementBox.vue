<script setup lang="ts">
import { Copy } from '@vicons/tabler'
import { CqlText, IconButton, useCopy } from '../common'

/** Each statement lacks its semicolon. */
const props = defineProps<{ title: string; statements: readonly string[] }>()
const copy = useCopy()
const script = (): string => props.statements.map((cql: string) => `${cql};`).join('\n\n')
</script>

<template>
  <section class="box" :aria-label="title">
    <div class="line">
      <h2 class="spacer">{{ title }}</h2>
      <IconButton :icon="Copy" :label="`Copy: ${title}`" @click="copy(script(), 'the CQL')" />
    </div>
    <CqlText verbatim :statements="[script()]" class="text" />
  </section>
</template>

<style scoped>
.box > .line {
  height: 20px;
  margin-bottom: 6px;
}
.text {
  padding: 8px 10px;
  border: 1px solid var(--border);
  border-radius: 6px;
  background: var(--surface);
}
</style>
