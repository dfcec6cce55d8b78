<script setup lang="ts">
import { Dots, X } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { watch } from 'vue'
import type { ConnectionState } from '../../src-main/workbench/api'
import { ClusterStrip, OmissionList } from '../clusters'
import { MENU_COMMANDS } from '../../src-main/workbench/menu-commands'
import {
  ActionMenu,
  IconButton,
  NoticeBox,
  SplitPanes,
  useCommands,
  useCommandsStore,
  useConfirm,
  useSessionStore,
} from '../common'
import { useTabsStore } from '../console'
import { DamageNotice } from '../recovery'
import { SchemaPanel } from '../schema'
import { useWorkspaceStore, type Tab } from '../workspace'
import StatusBar from './StatusBar.vue'
import TabScreen from './TabScreen.vue'
import TabStrip from './TabStrip.vue'

const props = defineProps<{ connection: ConnectionState }>()
const session = useSessionStore()
const tabs = useWorkspaceStore()
const consoles = useTabsStore()
const commands = useCommandsStore()
const confirm = useConfirm()

const directoryMenu = (['directory.check', 'directory.snapshot', 'directory.restore'] as const).map((id) => ({
  title: MENU_COMMANDS[id].title,
  run: (): void => commands.run(id),
}))

tabs.restore(props.connection.location, session.savedWorkspace)

async function openWaitingScripts(paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return
  session.waitingScripts = []
  for (const path of paths) await consoles.openFile(path).catch(session.report)
}
watch(() => session.waitingScripts, openWaitingScripts, { immediate: true })

function step(distance: number): void {
  if (tabs.active) tabs.active = tabs.all.at((tabs.all.indexOf(tabs.active) + distance) % tabs.all.length)
}

async function closeTab(tab: Tab): Promise<void> {
  const content = [tab.running.length > 0 && 'This cancels what is running in the tab.', tab.unsaved]
    .filter(Boolean)
    .join(' ')
  if (!content || (await confirm({ title: `Close ${tab.title}?`, content, yes: 'Close the tab', no: 'Keep it' })))
    tabs.close(tab)
}

useCommands([
  { id: 'tab.new', run: consoles.add },
  { id: 'tab.close', run: (): unknown => tabs.active && closeTab(tabs.active) },
  { id: 'tab.next', enabled: (): boolean => tabs.all.length > 1, run: (): void => step(1) },
  { id: 'tab.previous', enabled: (): boolean => tabs.all.length > 1, run: (): void => step(-1) },
  {
    id: 'work.cancel',
    enabled: (): boolean => Boolean(tabs.active?.running.length),
    run: (): void => tabs.active?.cancel(),
  },
])
</script>

<template>
  <div class="column">
    <NoticeBox v-if="session.notice" tone="error">
      {{ session.notice }}
      <template #actions><IconButton :icon="X" label="Dismiss" @click="session.notice = undefined" /></template>
    </NoticeBox>
    <DamageNotice />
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
            <ActionMenu v-if="!connection.cluster" :groups="[directoryMenu]">
              <IconButton :icon="Dots" label="Check, snapshot or restore" />
            </ActionMenu>
            <NButton
              quaternary
              size="tiny"
              :aria-label="connection.cluster ? 'Close connection' : 'Close directory'"
              title="Back to the start screen"
              @click="commands.run(connection.cluster ? 'cluster.close' : 'directory.close')"
            >
              Close
            </NButton>
          </header>
          <ClusterStrip v-if="connection.cluster" :cluster="connection.cluster" />
          <SchemaPanel :connection="connection" />
          <OmissionList v-if="connection.omitted?.length" :omitted="connection.omitted" />
        </aside>
      </template>
      <template #second>
        <main class="column">
          <TabStrip @close="closeTab" @step="step" />
          <KeepAlive v-for="tab in tabs.all" :key="tab.id">
            <TabScreen v-if="tab === tabs.active" :tab="tab" :connection="connection" />
          </KeepAlive>
        </main>
      </template>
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
