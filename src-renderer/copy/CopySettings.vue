<script setup lang="ts">
import { computed, useId } from 'vue'
import type { CopyForm, Direction } from './copy-form'
import CopyTarget from './CopyTarget.vue'

const props = defineProps<{ direction: Direction; keyspaces: readonly string[]; tables: readonly string[] }>()
const form = defineModel<CopyForm>({ required: true })

const id = useId()
const chosen = computed({
  get: () => props.tables.filter((name) => !form.value.leftOut.includes(name)),
  set: (names) => (form.value.leftOut = props.tables.filter((name) => !names.includes(name))),
})
</script>

<template>
  <fieldset class="settings" aria-label="What to copy">
    <label class="group">
      <span class="section-title">Keyspace</span>
      <select v-model="form.keyspace" class="field" @change="form.leftOut = []">
        <option v-for="name in keyspaces" :key="name" :value="name">{{ name }}</option>
      </select>
    </label>
    <CopyTarget v-model="form.target" :direction="direction" />
    <label class="group">
      <span class="section-title">Keyspace there</span>
      <input v-model="form.into" class="field" :placeholder="form.keyspace" spellcheck="false" autocomplete="off" />
    </label>
    <div class="group" role="radiogroup" aria-label="Rows">
      <span class="section-title">Rows</span>
      <label class="line"><input v-model="form.rows" type="radio" :name="id" value="all" /> All rows</label>
      <label class="line"><input v-model="form.rows" type="radio" :name="id" value="sample" /> A sample</label>
      <label v-if="form.rows === 'sample'" class="line muted size">
        <input v-model.number="form.partitions" class="field count" type="number" min="1" /> partitions of each table
      </label>
      <label class="line"><input v-model="form.rows" type="radio" :name="id" value="none" /> The schema alone</label>
    </div>
    <div v-if="tables.length > 0" class="group" role="group" aria-label="Tables">
      <label class="line">
        <input
          type="checkbox"
          :checked="chosen.length === tables.length"
          :indeterminate="chosen.length > 0 && chosen.length < tables.length"
          @change="chosen = chosen.length === tables.length ? [] : [...tables]"
        />
        <span class="section-title">All tables</span>
      </label>
      <label v-for="name in tables" :key="name" class="line">
        <input v-model="chosen" type="checkbox" :value="name" /> <span class="clipped" :title="name">{{ name }}</span>
      </label>
    </div>
  </fieldset>
</template>

<style scoped>
.job .size {
  padding-left: 19px;
}
.settings .count {
  width: 76px;
  height: 22px;
  padding-right: 0;
  color: var(--text);
}
</style>
