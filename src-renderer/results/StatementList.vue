<script setup lang="ts">
import { AlertCircle, AlertTriangle, Ban, Check, Table } from '@vicons/tabler'
import { NCheckbox, NIcon, NVirtualList, type VirtualListInst } from 'naive-ui'
import { computed, ref, useTemplateRef, watch, type Component } from 'vue'
import { countOf } from '../../src-engine/plan'
import { formatDuration, movedIndex } from '../common'
import type { ScriptRun } from './script-run'

interface Line {
  readonly icon: Component
  readonly color: string
  readonly outcome: string
}

/** From this many statements, the list offers to hide those that only succeeded. */
const LONG_SCRIPT = 12
const PREVIEW_LENGTH = 200

const props = defineProps<{ run: ScriptRun; shown: number | undefined }>()
const emit = defineEmits<{ choose: [index: number] }>()

const list = useTemplateRef<VirtualListInst>('list')
const notableOnly = ref(false)

const items = computed(() => {
  const { results, error, statements } = props.run
  const count = Math.min(statements.length, results.length + (error ? 1 : 0))
  const all = Array.from({ length: count }, (_, key) => ({ key }))
  return notableOnly.value ? all.filter(({ key }) => line(key).icon !== Check) : all
})

const summary = computed(() => {
  const { results, statements, running, milliseconds } = props.run
  const total = countOf(statements.length, 'statement')
  if (running || results.length < statements.length) return `${results.length.toLocaleString('en-US')} of ${total} done`
  return `${total} in ${formatDuration(milliseconds)}`
})

function line(index: number): Line {
  const result = props.run.results.at(index)
  if (!result) {
    return props.run.error?.code === 'cancelled'
      ? { icon: Ban, color: 'var(--muted)', outcome: 'cancelled' }
      : { icon: AlertCircle, color: 'var(--danger)', outcome: 'failed' }
  }
  const { warnings, rowCount, hasMore } = result.extent
  const hasRows = result.rows !== undefined
  const rows = hasMore ? `${rowCount.toLocaleString('en-US')}+ rows` : countOf(rowCount, 'row')
  if (warnings.length > 0) {
    return {
      icon: AlertTriangle,
      color: 'var(--warning)',
      outcome: hasRows ? rows : countOf(warnings.length, 'note'),
    }
  }
  return hasRows
    ? { icon: Table, color: 'var(--accent)', outcome: rows }
    : { icon: Check, color: 'var(--success)', outcome: '' }
}

function onKey(event: KeyboardEvent): void {
  const place = items.value.findIndex(({ key }) => key === props.shown)
  const moved = movedIndex(event.key, place, items.value.length)
  if (moved === undefined) return
  event.preventDefault()
  emit('choose', items.value[moved].key)
}

function reveal(): void {
  if (props.shown !== undefined) list.value?.scrollTo({ key: props.shown })
}

watch([(): number | undefined => props.shown, notableOnly], reveal, { flush: 'post' })
</script>

<template>
  <div class="column statements">
    <div class="bar heading">
      <span class="clipped" role="status" aria-label="Script">{{ summary }}</span>
    </div>
    <div
      class="list"
      role="listbox"
      aria-label="Statements"
      tabindex="0"
      :aria-activedescendant="shown === undefined ? undefined : `statement-${shown}`"
      @keydown="onKey"
    >
      <NVirtualList ref="list" :items="items" :item-size="24" style="height: 100%" @resize="reveal">
        <template #default="{ item: { key } }">
          <div
            :id="`statement-${key}`"
            :key="key"
            class="bar line"
            role="option"
            :aria-selected="key === shown"
            @click="emit('choose', key)"
          >
            <NIcon :component="line(key).icon" :color="line(key).color" :size="14" aria-hidden="true" />
            <code
              class="clipped spacer"
              :title="`Line ${run.statements[key].position.line}: ${run.statements[key].text.slice(0, PREVIEW_LENGTH)}`"
            >
              {{ run.statements[key].text.slice(0, PREVIEW_LENGTH) }}
            </code>
            <span class="muted">{{ line(key).outcome }}</span>
          </div>
        </template>
      </NVirtualList>
    </div>
    <div v-if="run.statements.length >= LONG_SCRIPT" class="bar footing">
      <NCheckbox v-model:checked="notableOnly" size="small">Only rows, notes and errors</NCheckbox>
    </div>
  </div>
</template>

<style scoped>
.statements {
  flex: 0 0 min(280px, 32%);
  border-right: 1px solid var(--border);
  font-size: 12px;
}
.heading {
  height: 28px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
  font-weight: 600;
}
.footing {
  height: 30px;
  border-top: 1px solid var(--border);
}
.list {
  flex: 1;
  min-height: 0;
}
.line {
  gap: 6px;
  height: 24px;
  cursor: default;
}
.line code {
  font-size: 11px;
}
.line:hover {
  background: var(--hover);
}
.line[aria-selected='true'] {
  background: var(--selected);
}
</style>
