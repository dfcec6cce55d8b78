<script setup lang="ts">
import { countOf } from '../../src-engine/plan'
import type { StorageOverview } from '../../src-engine/query/inspect/model'
import SSTableList from './SSTableList.vue'

/** The slot is shown where the table has no SSTable. */
defineProps<{ overview: StorageOverview; scale: number }>()
</script>

<template>
  <section aria-label="SSTables">
    <header>
      <h2 class="section-title">SSTables</h2>
      <span v-if="overview.sstables.length > 0" class="muted" :title="overview.folder"
        >Oldest first, drawn to size, each with its index files</span
      >
      <slot v-else />
    </header>
    <SSTableList
      v-if="overview.sstables.length > 0"
      :overview="overview"
      :sstables="overview.sstables"
      :scale="scale"
    />
  </section>
  <template v-for="{ name, hidden } in overview.indexes" :key="name">
    <section v-if="hidden" :aria-label="`Hidden table of ${name}`">
      <header>
        <h2 class="section-title">Hidden table</h2>
        <span>of the legacy index {{ name }}</span>
        <span class="muted">{{ countOf(hidden.memtableRows, 'entry', 'entries') }} in its memtable</span>
      </header>
      <SSTableList
        v-if="hidden.sstables.length > 0"
        :overview="overview"
        :sstables="hidden.sstables"
        :scale="scale"
        :owner="name"
      />
    </section>
  </template>
</template>
