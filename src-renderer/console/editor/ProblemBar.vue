<script setup lang="ts">
import { AlertCircle, AlertTriangle, InfoCircle } from '@vicons/tabler'
import { NIcon } from 'naive-ui'
import { computed, useTemplateRef } from 'vue'
import { countOf } from '../../../src-engine/plan'
import type { Fix, Problem } from '../../../src-engine/query/calls/check-api'
import { MOD_KEY } from '../../common'
import type { Findings } from './checking'

const ICONS = { error: AlertCircle, warning: AlertTriangle, info: InfoCircle }
const NOUNS = { error: 'error', warning: 'warning', info: 'note' }

/** `stale` says that the text has changed since the findings. */
const props = defineProps<{ findings: Findings | undefined; problem: Problem | undefined; stale: boolean }>()
const emit = defineEmits<{ fix: [fix: Fix]; next: []; leave: [] }>()

const buttons = useTemplateRef('buttons')
const counts = computed(() =>
  Object.entries(NOUNS).flatMap(([severity, noun]) => {
    const count = props.findings?.problems.filter((one: Problem) => one.severity === severity).length ?? 0
    return count > 0 ? [countOf(count, noun)] : []
  }),
)
const scope = computed(() => (props.findings?.whole === false ? ' in this part' : ''))

function step({ target }: Event, distance: number): void {
  const all = [...(buttons.value?.querySelectorAll('button') ?? [])]
  all.at((all.indexOf(target as HTMLButtonElement) + distance) % all.length)?.focus()
}

defineExpose({ focus: (): void => buttons.value?.querySelector('button')?.focus() })
</script>

<template>
  <section class="problems" aria-label="Problems" :aria-busy="stale" @keydown.esc.prevent="emit('leave')">
    <NIcon
      v-if="problem"
      :component="ICONS[problem.severity]"
      :class="problem.severity"
      :size="14"
      aria-hidden="true"
    />
    <p class="message" aria-live="polite" :title="problem?.message">
      {{ problem?.message ?? (findings?.failure && `The text was not checked: ${findings.failure}`) }}
    </p>
    <div ref="buttons" class="fixes" @keydown.left="step($event, -1)" @keydown.right="step($event, 1)">
      <button
        v-for="fix in problem?.fixes"
        :key="fix.label"
        type="button"
        class="plain-button fix"
        :disabled="stale"
        :title="`${MOD_KEY}+. goes to the fixes`"
        @click="emit('fix', fix)"
      >
        {{ fix.label }}
      </button>
    </div>
    <button
      v-if="counts.length > 0"
      type="button"
      class="plain-button muted count"
      title="Go to the next (F8)"
      @click="emit('next')"
    >
      {{ counts.join(', ') }}{{ scope }}
    </button>
    <span v-else-if="findings && !findings.failure && findings.doc.length > 0" class="muted count">
      No problems{{ scope }}
    </span>
  </section>
</template>

<style scoped>
.problems {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: center;
  gap: 2px 6px;
  min-height: 26px;
  padding: 2px 8px 2px 10px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}
.error {
  color: var(--danger);
}
.warning {
  color: var(--warning);
}
.info {
  color: var(--accent);
}
.message {
  display: -webkit-box;
  flex: 1 1 200px;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
.fixes {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}
.fix {
  padding: 1px 8px;
  border: 1px solid var(--border);
  border-radius: 5px;
  color: var(--accent);
}
.fix:hover {
  background: var(--hover);
}
.count {
  flex: none;
  margin-left: auto;
  padding: 0 2px;
  color: var(--muted);
}
</style>
