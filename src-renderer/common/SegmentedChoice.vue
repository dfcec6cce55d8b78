<script setup lang="ts" generic="Key extends string">
defineProps<{ label: string; choices: Readonly<Record<Key, string>> }>()
const chosen = defineModel<Key>({ required: true })
</script>

<template>
  <div class="segments" role="group" :aria-label="label">
    <button
      v-for="(text, key) in choices"
      :key="key"
      type="button"
      class="plain-button"
      :aria-pressed="key === chosen"
      @click="chosen = key as Key"
    >
      {{ text }}
    </button>
  </div>
</template>

<style scoped>
.segments {
  display: flex;
  flex: none;
  gap: 2px;
}
button {
  padding: 2px 9px;
  border-radius: 5px;
  color: var(--muted);
  font-size: 12px;
}
button:hover {
  background: var(--hover);
}
button[aria-pressed='true'] {
  background: var(--selected);
  color: var(--text);
}
</style>
