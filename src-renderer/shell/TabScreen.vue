<script setup lang="ts">
import { onActivated } from 'vue'
import type { ConnectionState } from '../../src-main/workbench/api'
import type { Tab } from '../workspace'
import { SCREENS } from './screens'

defineProps<{ tab: Tab; connection: ConnectionState }>()

/** An element forgets how far it was scrolled when its tab is hidden. */
const scrolled = new Map<Element, ScrollToOptions>()

function remember({ target }: Event): void {
  if (target instanceof Element) scrolled.set(target, { top: target.scrollTop, left: target.scrollLeft })
}

onActivated(() => {
  for (const [element, position] of scrolled) {
    if (element.isConnected) element.scrollTo(position)
    else scrolled.delete(element)
  }
})
</script>

<template>
  <div class="screen" role="tabpanel" :aria-label="tab.title" @scroll.capture.passive="remember">
    <component :is="SCREENS[tab.subject.screen].component" :tab="tab" :connection="connection" />
  </div>
</template>

<style scoped>
.screen {
  flex: 1;
  min-height: 0;
  overflow: hidden;
}
</style>
