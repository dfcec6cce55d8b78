<script setup lang="ts">
import { computed, onUnmounted, watch } from 'vue'
import type { FolderPurpose, Preferences } from '../../src-main/workbench/api'
import { chooseFolder, useCommands, useSessionStore, type CommandSpec } from '../common'
import { FolderDrops, useFolderDrop } from '../files'
import { api, onHostEvent } from '../host'
import { useLeave, useWorkspaceStore, type Tab } from '../workspace'

const THEMES: readonly Preferences['theme'][] = ['light', 'dark', 'system']

const session = useSessionStore()
const workspace = useWorkspaceStore()
const leave = useLeave()

const running = computed(() => (session.connection ? workspace.running.map(({ title }: Tab) => title) : []))
const idle = (): boolean => session.busy === undefined

async function open(path: string, purpose: FolderPurpose): Promise<void> {
  if (await api.isCassandraFolder(path)) session.cassandraFolder = path
  else if (path !== session.connection?.location) await leave(() => session.openDirectory(path, purpose === 'create'))
}

async function choose(purpose: FolderPurpose): Promise<void> {
  const path = await chooseFolder(purpose)
  if (path !== undefined) await open(path, purpose)
}

useFolderDrop((path) => open(path, 'open'))
useCommands([
  { id: 'directory.create', enabled: idle, run: (): unknown => choose('create') },
  { id: 'directory.open', enabled: idle, run: (): unknown => choose('open') },
  { id: 'directory.sample', enabled: idle, run: (): unknown => leave(session.openSample) },
  {
    id: 'directory.close',
    enabled: (): boolean => session.connection !== undefined && !session.connection.cluster,
    run: (): unknown => leave(session.close),
  },
  ...THEMES.map((theme): CommandSpec => ({ id: `view.${theme}`, run: (): void => session.prefer({ theme }) })),
])
// The desktop asks in a dialog of its own, which works even if this page hangs. A browser asks when it is told to.
watch(running, (titles) => session.nativeDialogs && api.noteRunning(titles).catch(session.report))
addEventListener('beforeunload', (event: Event) => {
  if (!session.nativeDialogs && session.phase === 'ready' && running.value.length > 0) event.preventDefault()
})
onUnmounted(
  onHostEvent((event) => event.kind === 'open-requested' && void open(event.path, 'create').catch(session.report)),
)
</script>

<template>
  <FolderDrops />
</template>
