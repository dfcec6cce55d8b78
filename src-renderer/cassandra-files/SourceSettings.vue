<script setup lang="ts">
import { X } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { SSTablesPlan } from '../../src-engine/query/calls/sstables-api'
import { chooseFile, chooseFolder, IconButton, inputValue, nameOf, useSessionStore } from '../common'
import { withPaths, type SourceForm } from './source-form'

const props = defineProps<{ plan?: SSTablesPlan; disabled: boolean }>()
const form = defineModel<SourceForm>({ required: true })

const session = useSessionStore()
const keyspaces = computed(() => [
  ...new Set(props.plan?.tables.filter(({ chosen }) => chosen).map(({ keyspace }) => keyspace)),
])

function change(part: Partial<SourceForm>): void {
  form.value = { ...form.value, ...part }
}

async function addFolder(): Promise<void> {
  const path = await chooseFolder('cassandra')
  if (path !== undefined) form.value = withPaths(form.value, [...form.value.paths, path])
}

async function chooseSchema(): Promise<void> {
  const path = await chooseFile({ purpose: 'open', title: 'Choose the schema', extensions: ['cql', 'sql', 'txt'] })
  if (path !== undefined) change({ schemaFile: path })
}
</script>

<template>
  <fieldset class="settings" aria-label="What to load" :disabled="disabled">
    <div class="group">
      <span class="section-title">From</span>
      <div v-for="path in form.paths" :key="path" class="line" :title="path">
        <div class="spacer clipped">
          <p class="clipped">{{ nameOf(path) }}</p>
          <p class="clipped muted tail">
            <bdi dir="ltr">{{ path }}</bdi>
          </p>
        </div>
        <IconButton
          :icon="X"
          :label="`Remove ${nameOf(path)}`"
          :disabled="disabled"
          @click="
            form = withPaths(
              form,
              form.paths.filter((other) => other !== path),
            )
          "
        />
      </div>
      <div class="line">
        <NButton size="tiny" :disabled="disabled" @click="addFolder().catch(session.report)">Add a folder…</NButton>
      </div>
      <p class="muted">A node has only its share of the rows. Add the other nodes' folders to merge them.</p>
    </div>
    <label v-if="plan?.snapshots.length" class="group">
      <span class="section-title">Files to read</span>
      <select
        class="field"
        :value="form.snapshot ?? plan.snapshot ?? ''"
        @change="change({ snapshot: inputValue($event) || undefined, tables: undefined })"
      >
        <option v-if="form.snapshot || !plan.snapshot" value="">The live SSTables</option>
        <option v-for="name in plan.snapshots" :key="name" :value="name">The snapshot {{ name }}</option>
      </select>
    </label>
    <div class="group">
      <span class="section-title">Schema</span>
      <div v-if="form.schemaFile" class="line" :title="form.schemaFile">
        <span class="spacer clipped">{{ nameOf(form.schemaFile) }}</span>
        <IconButton
          :icon="X"
          label="Use the folders' own schema"
          :disabled="disabled"
          @click="change({ schemaFile: undefined })"
        />
      </div>
      <p v-else class="muted">From a snapshot's schema.cql, or the node's system_schema.</p>
      <div class="line">
        <NButton size="tiny" :disabled="disabled" @click="chooseSchema().catch(session.report)"
          >Choose a CQL file…</NButton
        >
      </div>
    </div>
    <label v-if="keyspaces.length === 1 || form.into" class="group">
      <span class="section-title">Keyspace in Sibyl</span>
      <input
        class="field"
        :value="form.into"
        :placeholder="keyspaces[0]"
        spellcheck="false"
        autocomplete="off"
        @input="change({ into: inputValue($event) })"
      />
    </label>
  </fieldset>
</template>

<style scoped>
/* A long path loses its start. */
.tail {
  direction: rtl;
  font-size: 12px;
  text-align: left;
}
</style>
