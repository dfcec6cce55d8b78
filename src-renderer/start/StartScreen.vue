<script setup lang="ts">
import { DatabaseImport, Folder, FolderPlus, Plant, Server } from '@vicons/tabler'
import { NButton, NIcon, NSpin } from 'naive-ui'
import type { Component } from 'vue'
import type { ErrorCode } from '../../src-engine/errors'
import type { MenuCommandId } from '../../src-main/workbench/menu-commands'
import { ClusterList } from '../clusters'
import { NoticeBox, ThemeButton, useCommandsStore, useSessionStore } from '../common'
import RecentList from './RecentList.vue'

interface StartAction {
  readonly icon: Component
  readonly title: string
  readonly text: string
  readonly command: MenuCommandId
}

const ACTIONS: readonly StartAction[] = [
  {
    icon: FolderPlus,
    title: 'Create a directory',
    text: 'Start an empty database in a folder of its own.',
    command: 'directory.create',
  },
  {
    icon: Folder,
    title: 'Open a directory',
    text: 'Continue with a database that you made before.',
    command: 'directory.open',
  },
  {
    icon: DatabaseImport,
    title: "Open Cassandra's files",
    text: "Load a node's data directory or a snapshot.",
    command: 'directory.cassandra',
  },
  {
    icon: Plant,
    title: 'Try the sample',
    text: 'A plant nursery, with five searches ready to run.',
    command: 'directory.sample',
  },
  {
    icon: Server,
    title: 'Connect to a cluster',
    text: 'Work on Cassandra itself, read-only at first.',
    command: 'cluster.connect',
  },
]

const REFUSALS: Partial<Record<ErrorCode, string>> = {
  locked: 'That directory is in use',
  corrupt: 'That directory is damaged',
  'newer-format': 'That directory needs a newer Sibyl',
  'foreign-directory': 'That is not a Sibyl directory',
}

const session = useSessionStore()
const commands = useCommandsStore()
</script>

<template>
  <main class="start">
    <div class="sheet">
      <header>
        <img src="../common/icon.svg" alt="" width="44" height="44" />
        <div>
          <h1>Sibyl</h1>
          <p class="muted">Model and search Cassandra data on this computer, with no server.</p>
        </div>
        <span class="spacer" />
        <ThemeButton />
      </header>

      <NoticeBox v-if="session.waitingScripts.length > 0" tone="note">
        <strong>Choose a directory to work in</strong>
        <p v-for="path in new Set(session.waitingScripts)" :key="path">
          {{ path }} will open there, and will not be run.
        </p>
      </NoticeBox>

      <div class="actions" :inert="session.busy !== undefined">
        <button
          v-for="action in ACTIONS"
          :key="action.title"
          class="plain-button"
          @click="commands.run(action.command)"
        >
          <NIcon :component="action.icon" :size="22" color="var(--accent)" aria-hidden="true" />
          <strong>{{ action.title }}</strong>
          <span class="muted">{{ action.text }}</span>
        </button>
      </div>

      <p v-if="session.busy" class="bar" role="status">
        <NSpin :size="14" /><span class="clipped">{{ session.busy }}</span>
      </p>
      <NoticeBox v-if="session.openError" tone="error">
        <strong v-if="session.kind === 'cluster'">The cluster is not connected</strong>
        <strong v-else>{{ REFUSALS[session.openError.code] ?? 'The directory is not open' }}</strong>
        <p>{{ session.openError.message }}</p>
        <template v-if="session.damage" #actions>
          <NButton size="small" type="primary" @click="commands.run('directory.check')">Check the directory…</NButton>
        </template>
      </NoticeBox>
      <NoticeBox v-if="session.notice" tone="error">{{ session.notice }}</NoticeBox>

      <ClusterList :inert="session.busy !== undefined" />
      <RecentList :inert="session.busy !== undefined" @open="session.openDirectory($event, false)" />
    </div>
  </main>
</template>

<style scoped>
.start {
  height: 100%;
  overflow: auto;
  background: var(--panel);
}
.sheet {
  display: flex;
  flex-direction: column;
  gap: 24px;
  max-width: 1120px;
  margin: auto;
  padding: 12vh 24px 24px;
}
header {
  display: flex;
  align-items: center;
  gap: 14px;
}
h1 {
  font-size: 22px;
  line-height: 1.2;
}
.actions {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
  gap: 12px;
}
.actions button {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 16px;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--surface);
}
.actions button:hover {
  border-color: var(--accent);
}
.actions strong {
  margin-top: 6px;
}
[inert] {
  opacity: 0.6;
}
</style>
