<script setup lang="ts">
import { FILE_FORMAT_NAMES, FILE_FORMATS, isDelimited } from '../../src-engine/types'
import { FORMAT_HINTS, type ExportForm } from './export-job'

defineProps<{ disabled: boolean }>()
const form = defineModel<ExportForm>({ required: true })
</script>

<template>
  <fieldset class="options" :disabled="disabled">
    <div class="formats" role="radiogroup" aria-label="Format" aria-describedby="export-format-hint">
      <label v-for="name in FILE_FORMAT_NAMES" :key="name" class="format" :class="{ chosen: name === form.format }">
        <input v-model="form.format" type="radio" name="export-format" :value="name" />
        {{ FILE_FORMATS[name].label }}
      </label>
    </div>
    <p id="export-format-hint" class="muted">{{ FORMAT_HINTS[form.format] }}</p>

    <template v-if="isDelimited(form.format)">
      <label class="option">
        <input v-model="form.guard" type="checkbox" />
        <span>
          Guard text that looks like a formula
          <small class="muted">
            Text that starts with <code>= + - @</code> gets a leading <code>'</code>. Import can take it off again.
          </small>
        </span>
      </label>
      <label class="option">
        <input v-model="form.byteOrderMark" type="checkbox" />
        <span>
          Start with a byte order mark
          <small class="muted">Excel needs it to show accents and other scripts.</small>
        </span>
      </label>
    </template>
    <label v-else-if="form.format === 'sqlite'" class="named">
      Table
      <input v-model="form.table" class="field" spellcheck="false" />
    </label>
  </fieldset>
</template>

<style scoped>
.options {
  display: flex;
  flex-direction: column;
  gap: 8px;
  /* The tallest format's, so that the buttons stay in place. */
  min-height: 150px;
  margin: 0;
  padding: 0;
  border: 0;
}
.formats {
  display: flex;
  gap: 6px;
}
.format {
  display: flex;
  flex: auto;
  align-items: center;
  gap: 6px;
  padding: 5px 10px;
  border: 1px solid var(--border);
  border-radius: 5px;
  cursor: pointer;
}
.chosen {
  border-color: var(--accent);
  background: var(--current);
}
input[type] {
  margin: 0;
  outline-offset: 1px;
}
.option {
  display: flex;
  align-items: flex-start;
  gap: 8px;
}
.option input {
  margin-top: 3px;
}
small {
  display: block;
  font-size: 12px;
}
.named {
  display: flex;
  align-items: center;
  gap: 8px;
}
.field {
  flex: 1;
  padding: 3px 8px;
}
</style>
