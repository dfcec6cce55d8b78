<script setup lang="ts">
import { computed, nextTick, ref, useId } from 'vue'
import { CqlText, inputValue } from '../../common'
import { fieldsOf, type BindField } from './fields'
import type { BindValues, ScriptMarker } from './markers'

const MOST_FIELDS = 200

/** `preview` is what Run would run, if that has markers. */
const props = defineProps<{ markers: readonly ScriptMarker[]; preview: string | undefined }>()
const emit = defineEmits<{ run: []; leave: [] }>()
const values = defineModel<BindValues>({ required: true })

const id = useId()
/** A value that is merely missing is no fault until a run has asked for it. */
const asked = ref<string>()
const all = computed(() => fieldsOf(props.markers, values.value))
const fields = computed(() =>
  all.value.filter(({ key }: BindField, place) => place < MOST_FIELDS || key === asked.value),
)

function give(key: string, value: string | null | undefined): void {
  const others = Object.entries(values.value).filter(([other]) => other !== key)
  values.value = Object.fromEntries(value === undefined ? others : [...others, [key, value]])
}

function toggle(key: string, value: '' | null): void {
  give(key, values.value[key] === value ? undefined : value)
}

function shownFault({ key, fault }: BindField): string | undefined {
  return values.value[key] !== undefined || key === asked.value ? fault : undefined
}

function placeholderOf({ key, example }: BindField): string {
  return values.value[key] === null ? 'null' : values.value[key] === '' ? 'empty' : example
}

/** Moves to a field, by default the first. One that is named is also asked for. */
async function focus(key?: string): Promise<void> {
  asked.value = key
  await nextTick()
  const place = fields.value.findIndex((field: BindField) => field.key === key)
  document.getElementById(`${id}-${Math.max(0, place)}`)?.focus()
}

defineExpose({ focus })
</script>

<template>
  <section class="column values" aria-label="Bind values" @keydown.esc.prevent="emit('leave')">
    <h2 class="section-title">Bind values</h2>
    <div class="fields">
      <div v-for="(field, place) in fields" :key="field.key" class="entry" role="group" :aria-label="field.label">
        <div class="bar">
          <span class="muted line" title="The line of the marker">{{ field.line }}</span>
          <label :for="`${id}-${place}`" class="clipped" :title="`${field.label} ${field.type}`">
            <code>{{ field.label }}</code> <span class="muted">{{ field.type || 'type unknown' }}</span>
          </label>
          <input
            :id="`${id}-${place}`"
            class="field"
            :class="{ given: values[field.key] !== undefined }"
            :value="values[field.key] ?? ''"
            :placeholder="placeholderOf(field)"
            :aria-invalid="shownFault(field) !== undefined"
            :aria-describedby="`${id}-${place}-fault`"
            spellcheck="false"
            autocomplete="off"
            @input="give(field.key, inputValue($event) || undefined)"
            @keydown.enter.exact="emit('run')"
          />
          <button
            v-if="field.takesEmpty"
            type="button"
            class="plain-button"
            :aria-pressed="values[field.key] === ''"
            @click="toggle(field.key, '')"
          >
            Empty
          </button>
          <button
            v-if="field.takesNull"
            type="button"
            class="plain-button"
            :aria-pressed="values[field.key] === null"
            @click="toggle(field.key, null)"
          >
            Null
          </button>
        </div>
        <p :id="`${id}-${place}-fault`" class="fault" aria-live="polite">{{ shownFault(field) }}</p>
      </div>
      <p v-if="all.length > fields.length" class="muted">
        {{ all.length - fields.length }} more markers. A run asks for each one that it needs.
      </p>
      <div v-if="preview !== undefined" role="group" aria-label="What will run">
        <CqlText class="cql-block" :statements="[preview]" verbatim />
      </div>
    </div>
  </section>
</template>

<style scoped>
.values {
  flex: 0 0 min(440px, 52%);
  border-left: 1px solid var(--border);
  background: var(--panel);
  font-size: 12px;
}
h2 {
  padding: 7px 10px 2px;
}
.fields {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  padding: 2px 10px 8px;
  overflow: auto;
}
.bar {
  gap: 4px;
  padding: 1px 0;
}
.line {
  min-width: 12px;
  font-size: 11px;
}
label {
  flex: 0 0 34%;
}
input {
  flex: 1;
  min-width: 0;
  height: 24px;
  padding: 0 6px;
  font: 12px var(--mono);
}
input.given::placeholder {
  color: var(--accent);
  font-style: italic;
}
input[aria-invalid='true'] {
  border-color: var(--danger);
}
button {
  padding: 2px 7px;
  border: 1px solid var(--border);
  border-radius: 5px;
  color: var(--muted);
}
button[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--selected);
  color: var(--text);
}
.fault {
  padding-left: 16px;
  color: var(--danger);
  overflow-wrap: anywhere;
}
.fields .cql-block {
  margin-top: 4px;
  background: var(--surface);
  font-size: 11px;
}
</style>
