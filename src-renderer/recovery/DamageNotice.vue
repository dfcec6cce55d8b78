<script setup lang="ts">
import { X } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { IconButton, NoticeBox, useCommandsStore, useSessionStore } from '../common'

const session = useSessionStore()
const commands = useCommandsStore()
</script>

<template>
  <NoticeBox v-if="session.damage" tone="warning" aria-label="Damage" :title="session.damage.message">
    <strong>A file of this directory is damaged.</strong> A check shows what is affected, and what to do.
    <template #actions>
      <NButton size="tiny" @click="commands.run('directory.check')">Check the directory…</NButton>
      <IconButton :icon="X" label="Dismiss" @click="session.damage = undefined" />
    </template>
  </NoticeBox>
</template>
