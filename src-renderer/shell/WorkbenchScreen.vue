<script setup lang="ts">
import { X } from '@vicons/tabler'
import { NButton, useDialog } from 'naive-ui'
import type { ConnectionState } from '../../src-main/workbench/api'
import { IconButton, NoticeBox, SplitPanes, useSessionStore } from '../common'
import { ConsoleScreen, useTabsStore, type ConsoleTab } from '../console'
import { SchemaPanel } from '../schema'
import StatusBar from './StatusBar.vue'

const props = defineProps<{ connection: ConnectionState }>()
const session = useSessionStore()
const tabs = useTabsStore()
const dialog = useDialog()

tabs.restore(props.connection.location, session.savedWorkspace)

function close(): void {
  if (tabs.running.length === 0) return void session.close()
  dialog.warning({
    title: `Close ${props.connection.name}?`,
    content: `This cancels what is running in ${tabs.running.map(({ title }: ConsoleTab) => title).join(', ')}.`,
    positiveText: 'Close',
    negativeText: 'Keep running',
    onPositiveClick: () => void session.close(),
  })
}
</script>

<template>
  <div class="column">
    <NoticeBox v-if="session.notice" tone="error">
      {{ session.notice }}
      <template #actions><IconButton :icon="X" label="Dismiss" @click="session.notice = undefined" /></template>
    </NoticeBox>
    <SplitPanes
      :size="session.preferences.sidebarWidth"
      :min="200"
      :max="520"
      label="Width of the schema"
      @resize="session.prefer({ sidebarWidth: $event })"
    >
      <template #first>
        <aside class="column sidebar">
          <header class="bar directory">
            <img src="../common/icon.svg" alt="" width="18" height="18" />
            <h1 class="clipped" :title="connection.location">{{ connection.name }}</h1>
            <span class="spacer" />
            <NButton
              quaternary
              size="tiny"
              aria-label="Close directory"
              title="Back to the start screen"
              @click="close"
            >
              Close
            </NButton>
          </header>
          <SchemaPanel :connection="connection" @draft="tabs.openDraft" />
        </aside>
      </template>
      <template #second><ConsoleScreen :connection="connection" /></template>
    </SplitPanes>
    <StatusBar :connection="connection" />
  </div>
</template>

<style scoped>
.sidebar {
  background: var(--panel);
}
.directory {
  height: 35px;
  padding-left: 10px;
  border-bottom: 1px solid var(--border);
}
h1 {
  font-size: 13px;
}
</style>
