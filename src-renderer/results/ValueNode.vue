<script setup lang="ts">
import { computed, ref } from 'vue'
import { countOf, formatCount } from '../../src-engine/plan'
import type { CellFact, TextSpan } from '../../src-engine/query/browse/model'
import { typeOf } from '../../src-engine/types'
import MarkedText from './MarkedText.vue'
import { describeFact, partsOf, type ValuePart } from './value-tree'
import { piecesOf } from './values'

/** A value of more parts or characters than these shows the rest on request. */
const PARTS_AT_ONCE = 50
const CHARACTERS_AT_ONCE = 1500
const NOUNS: Partial<Record<string, string>> = { udt: 'field', map: 'key' }

/** `facts` has one entry for the whole value, or one for each of its parts. */
const props = defineProps<{
  part: ValuePart
  depth: number
  spans?: readonly TextSpan[]
  facts?: readonly (CellFact | null)[]
}>()

const open = ref(props.depth < 2)
const whole = ref(false)
const parts = computed(() => partsOf(props.part))
const text = computed(() => (parts.value || !props.part.bytes ? '' : typeOf(props.part.spec).format(props.part.bytes)))
const hidden = computed(() => {
  if (whole.value) return 0
  return Math.max(0, parts.value ? parts.value.length - PARTS_AT_ONCE : text.value.length - CHARACTERS_AT_ONCE)
})
/** One line serves where all the cells agree. */
const factLines = computed(() => [...new Set(props.facts?.flatMap((fact) => (fact ? describeFact(fact) : [])))])
</script>

<template>
  <div class="node">
    <details v-if="parts" :open="open" @toggle="open = ($event.target as HTMLDetailsElement).open">
      <summary>
        <code v-if="depth > 0" class="label">{{ part.label }}:</code>
        <span class="muted">{{ countOf(parts.length, NOUNS[part.spec.kind] ?? 'element') }}</span>
      </summary>
      <div v-if="open" class="parts">
        <ValueNode
          v-for="(child, place) in parts.slice(0, parts.length - hidden)"
          :key="place"
          :part="child"
          :depth="depth + 1"
          :facts="factLines.length > 1 ? facts?.slice(place, place + 1) : undefined"
        />
        <button v-if="hidden > 0" class="plain-button more" @click="whole = true">
          Show {{ formatCount(hidden) }} more
        </button>
      </div>
    </details>
    <div v-else class="leaf">
      <code v-if="depth > 0" class="label">{{ part.label }}:</code>
      <em v-if="!part.bytes" class="muted">null</em>
      <em v-else-if="text === ''" class="muted">An empty value, which is not null</em>
      <pre
        v-else
      ><MarkedText :pieces="piecesOf(text.slice(0, text.length - hidden).replace(/\r(?!\n)/g, '↵'), spans)" /></pre>
    </div>
    <button v-if="!parts && hidden > 0" class="plain-button more" @click="whole = true">
      Show {{ countOf(hidden, 'more character') }}
    </button>
    <p v-if="factLines.length === 1" class="muted fact" :title="`writetime ${facts?.find(Boolean)?.writeTime}`">
      {{ factLines[0] }}
    </p>
  </div>
</template>

<style scoped>
summary {
  cursor: pointer;
}
.parts {
  margin-left: 4px;
  padding-left: 10px;
  border-left: 1px solid var(--border);
}
.leaf {
  display: flex;
}
.label {
  flex: none;
  max-width: 55%;
  margin-right: 6px;
  color: var(--syntax-name);
  overflow-wrap: anywhere;
}
pre {
  min-width: 0;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.more {
  padding: 0;
  color: var(--accent);
}
.fact {
  font-size: 11px;
}
</style>
