<script setup lang="ts">
import { computed } from 'vue'
import { findTable } from '../../src-engine/schema'
import { GoneSubject, type ScreenProps } from '../workspace'
import TableStorage from './TableStorage.vue'

const props = defineProps<ScreenProps<'storage'>>()

const table = computed(() => findTable(props.connection.schema, props.tab.subject.keyspace, props.tab.subject.table))
</script>

<template>
  <TableStorage v-if="table" :key="table.id" :tab="tab" :table="table" />
  <GoneSubject v-else :tab="tab" :name="`${tab.subject.keyspace}.${tab.subject.table}`" />
</template>
