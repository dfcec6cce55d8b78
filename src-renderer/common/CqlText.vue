<script setup lang="ts">
import { computed } from 'vue'
import { tokenize } from '../../src-engine/cql'
import { compactCql, printable } from '../../src-engine/plan/show'

interface Piece {
  readonly text: string
  readonly kind?: string
}

/** A longer text is shown whole, but without colours. */
const LONGEST_COLOURED = 5000

/** Each statement gets a line. `verbatim` text keeps its own lines and comments. */
const props = defineProps<{ statements: readonly string[]; verbatim?: boolean }>()

const pieces = computed((): Piece[] => {
  const lines = props.statements.flatMap((cql) => (props.verbatim ? cql.split('\n') : `${compactCql(cql)};`))
  // CQL has no escape for a tab, so one that is selected and copied must be the character itself.
  const text = lines.map((line) => line.split('\t').map(printable).join('\t')).join('\n')
  if (text.length > LONGEST_COLOURED) return [{ text }]
  return tokenize(text).map(({ kind, end }, place, tokens) => ({ text: text.slice(tokens[place - 1]?.end, end), kind }))
})
</script>

<template>
  <code class="cql"
    ><span v-for="({ text, kind }, place) in pieces" :key="place" :class="kind">{{ text }}</span></code
  >
</template>

<style scoped>
.cql {
  display: block;
  min-width: 0;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.cql-block {
  padding: 6px 8px;
  border-radius: 5px;
  background: var(--panel);
}
.keyword {
  color: var(--syntax-keyword);
}
.type,
.quoted-name {
  color: var(--syntax-name);
}
.string {
  color: var(--syntax-string);
}
.number,
.boolean,
.uuid,
.blob,
.duration {
  color: var(--syntax-number);
}
.comment {
  color: var(--muted);
}
</style>
