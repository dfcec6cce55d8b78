<script setup lang="ts">
import { countOf } from '../../src-engine/plan'
import type { SSTableFiles, StorageOverview } from '../../src-engine/query/inspect/model'
import { formatBytes } from '../common'
import { bytesOf, partsOf } from './file-parts'

/** `owner` names the legacy index whose SSTables these are. An SSTable of `scale` bytes takes a whole bar. */
defineProps<{ overview: StorageOverview; sstables: readonly SSTableFiles[]; scale: number; owner?: string }>()
</script>

<template>
  <ol class="sstables">
    <li v-for="sstable in sstables" :key="sstable.data.name" class="sstable">
      <div class="facts">
        <div>
          {{ formatBytes(bytesOf(sstable)) }} ·
          {{ countOf(sstable.rows, owner ? 'entry' : 'row', owner ? 'entries' : 'rows') }}
        </div>
        <div class="muted">{{ countOf(sstable.partitions, owner ? 'term' : 'partition') }}</div>
      </div>
      <div class="drawing">
        <div class="stretches" aria-hidden="true">
          <div
            v-for="{ name, index, bytes, colour } in partsOf(overview, sstable, owner)"
            :key="name"
            :title="`${index ?? name}, ${formatBytes(bytes)}`"
            :style="{ width: `${(100 * bytes) / scale}%`, background: colour }"
          />
        </div>
        <ul class="files">
          <li
            v-for="{ name, index, bytes, colour } in partsOf(overview, sstable, owner)"
            :key="name"
            class="file"
            :title="countOf(bytes, 'byte')"
          >
            <span class="swatch" :style="{ background: colour }" />
            <code>{{ name }}</code>
            <span v-if="index">{{ index }}</span>
            <span class="muted">{{ formatBytes(bytes) }}</span>
          </li>
        </ul>
      </div>
    </li>
  </ol>
</template>

<style scoped>
.sstables,
.files {
  margin: 0;
  padding: 0;
  list-style: none;
}
.sstable {
  display: flex;
  gap: 12px;
  padding: 6px 0;
  border-top: 1px solid var(--border);
  font-size: 12px;
}
.facts {
  flex: none;
  width: 170px;
  font-variant-numeric: tabular-nums;
}
.drawing {
  flex: 1;
  min-width: 0;
}
.stretches {
  display: flex;
  gap: 1px;
  height: 14px;
  margin: 1px 0 3px;
}
.stretches div {
  min-width: 2px;
  border-radius: 2px;
}
.files {
  display: flex;
  flex-wrap: wrap;
  gap: 0 16px;
}
.file {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 5px;
}
.file code {
  font-size: 11px;
}
</style>
