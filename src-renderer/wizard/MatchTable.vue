<script setup lang="ts">
import type { SearchTrial } from '../../src-engine/query/index-trial/model'
import { excerpt } from '../../src-engine/types'
import { KeyMark } from '../common'
import { piecesOf } from './stage-rows'

defineProps<{ trial: SearchTrial; column: string }>()
</script>

<template>
  <div class="frame" tabindex="0" role="group" aria-label="Matching rows">
    <table>
      <thead>
        <tr>
          <th v-for="{ name, kind } in trial.keyColumns" :key="name">
            <span class="line"><KeyMark :kind="kind" />{{ name }}</span>
          </th>
          <th v-if="trial.rows[0].score !== undefined">Similarity</th>
          <th class="value">{{ column }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ key, value, marks, score }, row) in trial.rows" :key="row">
          <td v-for="(part, place) in key" :key="place" class="muted">{{ part === null ? 'null' : excerpt(part) }}</td>
          <td v-if="score !== undefined">{{ score.toPrecision(4) }}</td>
          <td v-if="score !== undefined" class="value">{{ excerpt(value) }}</td>
          <td v-else class="value">
            <component
              :is="isMarked ? 'mark' : 'span'"
              v-for="({ text, isMarked }, place) in piecesOf(value, marks)"
              :key="place"
              >{{ text }}</component
            >
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
th,
td {
  padding: 2px 10px;
  text-align: left;
  vertical-align: top;
  white-space: nowrap;
}
th {
  position: sticky;
  top: 0;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
  font-weight: 600;
}
td {
  font: 12px/1.5 var(--mono);
}
.value {
  width: 100%;
  min-width: 200px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
