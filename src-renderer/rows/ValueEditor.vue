<script setup lang="ts">
import { NButton } from 'naive-ui'
import { useTemplateRef, watch } from 'vue'
import { typeName } from '../../src-engine/types'
import { DialogCard, inputValue, MOD_KEY } from '../common'
import type { CellEdit } from './cell-edit'
import type { RowEditor } from './row-editor'

defineProps<{ edit: CellEdit; editor: RowEditor }>()
const emit = defineEmits<{ type: [text: string] }>()
const area = useTemplateRef('area')

watch(area, () => area.value?.focus(), { flush: 'post' })
</script>

<template>
  <DialogCard
    :label="`Edit ${edit.column.name}`"
    :width="680"
    :mask-closable="false"
    :auto-focus="false"
    @close="editor.cancel()"
  >
    <div class="bar heading">
      <h2 class="clipped">Edit {{ edit.column.name }}</h2>
      <code class="clipped muted">{{ typeName(edit.column.type) }}</code>
    </div>
    <textarea
      ref="area"
      class="field"
      :value="edit.text"
      :aria-label="`Value of ${edit.column.name}`"
      :aria-invalid="edit.outcome.error !== undefined"
      :placeholder="edit.outcome.error === undefined && edit.outcome.value === null ? 'null' : ''"
      spellcheck="false"
      @input="emit('type', inputValue($event))"
      @keydown.enter.ctrl.prevent="editor.commit('cell')"
      @keydown.enter.meta.prevent="editor.commit('cell')"
    />
    <p v-if="edit.escaped" class="muted">
      This value has carriage returns. Here <code>\r</code> is one, and <code>\\</code> is a backslash.
    </p>
    <p class="hint" :class="edit.outcome.error ? 'wrong' : 'muted'" role="status" aria-label="Hint">{{ edit.hint }}</p>
    <template #footer>
      <div class="bar buttons">
        <NButton v-if="!edit.nullObstacle" size="small" @click="editor.commitNull()">Set to null</NButton>
        <span class="spacer" />
        <NButton size="small" @click="editor.cancel()">Cancel</NButton>
        <NButton
          size="small"
          type="primary"
          :title="`${MOD_KEY}+Enter`"
          :disabled="edit.outcome.error !== undefined"
          @click="editor.commit('cell')"
        >
          Keep the value
        </NButton>
      </div>
    </template>
  </DialogCard>
</template>

<style scoped>
.heading {
  margin-bottom: 10px;
  padding: 0;
}
h2 {
  font-size: 15px;
}
textarea.field {
  display: block;
  width: 100%;
  height: min(320px, 45vh);
  margin-bottom: 6px;
  padding: 8px 10px;
  font: 12px/1.5 var(--mono);
  resize: none;
}
textarea::placeholder {
  font: italic 12px var(--sans);
}
.hint {
  min-height: 20px;
  overflow-wrap: anywhere;
}
.wrong {
  color: var(--danger);
}
.buttons {
  padding: 0;
}
</style>
