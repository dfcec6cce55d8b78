<script setup lang="ts">
import { darkTheme, NConfigProvider, NDialogProvider, NMessageProvider, type GlobalThemeOverrides } from 'naive-ui'
import { shallowRef, watchEffect } from 'vue'
import { CassandraFilesCommands } from './cassandra-files'
import { ClusterCommands } from './clusters'
import { fileQuestion, folderQuestion, useSessionStore } from './common'
import { FileChooser, FolderChooser } from './files'
import { RecoveryCommands } from './recovery'
import { CommandPalette, DirectoryCommands, HostGone, themeOverrides, WorkbenchScreen } from './shell'
import { StartScreen } from './start'

const session = useSessionStore()
const overrides = shallowRef<GlobalThemeOverrides>()

watchEffect(() => {
  document.documentElement.dataset.theme = session.dark ? 'dark' : 'light'
  overrides.value = themeOverrides()
})
watchEffect(() => (document.title = session.connection ? `${session.connection.name} – Sibyl` : 'Sibyl'))
session.start().catch(session.report)
</script>

<template>
  <NConfigProvider abstract :theme="session.dark ? darkTheme : null" :theme-overrides="overrides">
    <NMessageProvider placement="bottom" :duration="2000" :max="1">
      <NDialogProvider>
        <HostGone v-if="session.phase === 'stopped' || session.phase === 'replaced'" :reason="session.phase" />
        <p v-else-if="session.phase === 'starting'" class="starting muted" role="status">
          {{ session.notice ?? 'Starting…' }}
        </p>
        <WorkbenchScreen v-else-if="session.connection" :connection="session.connection" />
        <StartScreen v-else />
        <DirectoryCommands />
        <RecoveryCommands />
        <CassandraFilesCommands />
        <ClusterCommands />
        <CommandPalette />
        <FolderChooser v-if="folderQuestion" :purpose="folderQuestion.request" @answer="folderQuestion.answer" />
        <FileChooser v-if="fileQuestion" :request="fileQuestion.request" @answer="fileQuestion.answer" />
      </NDialogProvider>
    </NMessageProvider>
  </NConfigProvider>
</template>

<style scoped>
.starting {
  display: grid;
  place-content: center;
  height: 100%;
}
</style>
