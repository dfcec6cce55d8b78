<script setup lang="ts">
import { DeviceDesktop, Moon, Sun } from '@vicons/tabler'
import { computed } from 'vue'
import IconButton from './IconButton.vue'
import { useSessionStore } from './session-store'

const THEMES = {
  system: { icon: DeviceDesktop, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const

const session = useSessionStore()
const theme = computed(() => THEMES[session.preferences.theme])
</script>

<template>
  <IconButton
    :icon="theme.icon"
    :label="`Theme: ${session.preferences.theme}. Change to ${theme.next}`"
    @click="session.prefer({ theme: theme.next })"
  />
</template>
