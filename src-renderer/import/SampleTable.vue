<script setup lang="ts">
import { printable } from '../../src-engine/plan/show'
import type { ImportPlan } from '../../src-engine/query/calls/import-api'
import { lineHeading } from './import-report'

defineProps<{ plan: ImportPlan }>()
</script>

<template>
  <table class="sheet" aria-label="First rows">
    <thead>
      <tr>
        <th>{{ lineHeading(plan) }}</th>
        <th v-for="{ field } in plan.fields" :key="field">{{ printable(field) }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="({ line, values }, place) in plan.sample" :key="place">
        <th scope="row" class="muted">{{ line }}</th>
        <td v-for="(value, at) in values" :key="at" :title="value ?? undefined">
          <i v-if="value === null" class="muted">null</i>
          <template v-else>{{ printable(value) }}</template>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  min-width: 100%;
}
table td {
  max-width: 280px;
  white-space: pre;
}
</style>
