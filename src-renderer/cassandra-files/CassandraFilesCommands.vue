<script setup lang="ts">
import { chooseFolder, useCommands, useSessionStore } from '../common'
import { useWorkspaceStore } from '../workspace'
import CassandraFilesDialog from './CassandraFilesDialog.vue'

const session = useSessionStore()
const workspace = useWorkspaceStore()

useCommands([
  {
    id: 'directory.cassandra',
    enabled: (): boolean => session.busy === undefined,
    run: async (): Promise<void> => void (session.cassandraFolder = await chooseFolder('cassandra')),
  },
  {
    id: 'file.import-cassandra',
    enabled: (): boolean => session.connection?.capabilities.copyFromFile === true,
    run: (): unknown => workspace.open({ screen: 'cassandra-files' }),
  },
])
</script>

<template>
  <CassandraFilesDialog
    v-if="session.cassandraFolder"
    :key="session.cassandraFolder"
    :path="session.cassandraFolder"
    @close="session.cassandraFolder = undefined"
  />
</template>
