<script setup lang="ts">
import { Copy } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Alternative } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'
import { CqlText, IconButton, useCopy } from '../common'
import { scriptOf } from './fix-script'

const props = defineProps<{ alternative: Alternative; failure: string | undefined; busy: boolean }>()
defineEmits<{ apply: [] }>()
const copy = useCopy()

const parts = computed(() => {
  const { statements, backfill, upkeep, query } = props.alternative
  return [
    { label: 'Set-up', text: scriptOf(statements) },
    { label: 'Backfill', text: backfill ?? '' },
    { label: 'Upkeep', text: upkeep ?? '' },
    { label: 'Query', text: scriptOf([query]) },
  ].filter(({ text }) => text !== '')
})
</script>

<template>
  <div class="detail">
    <div class="about">
      <p class="spacer">
        <b v-if="alternative.warning">{{ printable(alternative.warning) }}</b>
        {{ printable(alternative.description) }}
        <span v-if="failure" class="muted">{{ printable(failure) }}</span>
      </p>
      <NButton
        v-if="alternative.statements.length > 0"
        size="small"
        type="primary"
        :disabled="busy"
        title="Set this up in your directory, and explain its query"
        @click="$emit('apply')"
      >
        Apply
      </NButton>
      <NButton v-else size="small" :disabled="busy" @click="$emit('apply')">Explain its query</NButton>
    </div>
    <div v-for="{ label, text } in parts" :key="label" class="part" role="group" :aria-label="label">
      <span class="muted">{{ label }}</span>
      <CqlText class="cql-block" verbatim :statements="[text]" />
      <IconButton
        :icon="Copy"
        :label="`Copy the ${label.toLowerCase()}`"
        @click="copy(text, `the ${label.toLowerCase()}`)"
      />
    </div>
  </div>
</template>

<style scoped>
.detail {
  display: grid;
  gap: 4px;
  padding: 2px 4px 6px 22px;
}
.about {
  display: flex;
  gap: 16px;
  margin-bottom: 2px;
  font-size: 13px;
}
.part {
  display: grid;
  grid-template-columns: 56px minmax(0, 1fr) auto;
  align-items: start;
  gap: 4px;
}
.part > span {
  padding-top: 6px;
}
</style>
