<script setup lang="ts">
import { Plus, X } from '@vicons/tabler'
import { NIcon, NSpin } from 'naive-ui'
import { nextTick, shallowRef, useTemplateRef, watch } from 'vue'
import { IconButton, useCommandsStore } from '../common'
import { useWorkspaceStore, type Tab } from '../workspace'
import { SCREENS } from './screens'

const emit = defineEmits<{ close: [tab: Tab]; step: [distance: number] }>()

const tabs = useWorkspaceStore()
const commands = useCommandsStore()
const strip = useTemplateRef('strip')
const renamed = shallowRef<Tab>()

function activeElement(): HTMLElement | null | undefined {
  return strip.value?.querySelector<HTMLElement>('[aria-selected=true]')
}

async function step(distance: number): Promise<void> {
  emit('step', distance)
  await nextTick()
  activeElement()?.focus()
}

async function startRenaming(tab: Tab): Promise<void> {
  renamed.value = tab
  await nextTick()
  const input = strip.value?.querySelector('input')
  if (!input) return
  input.value = tab.title
  input.select()
}

function finishRenaming({ target }: Event): void {
  const title = (target as HTMLInputElement).value.trim()
  if (renamed.value && title) renamed.value.title = title
  renamed.value = undefined
}

function abandonRenaming(): void {
  renamed.value = undefined
  activeElement()?.focus()
}

watch(
  [(): unknown => tabs.active, (): boolean => tabs.active?.unsaved === undefined],
  () => activeElement()?.scrollIntoView({ inline: 'nearest', block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <div class="tab-bar">
    <div ref="strip" class="strip" role="tablist" aria-label="Tabs">
      <div
        v-for="tab in tabs.all"
        :key="tab.id"
        class="bar tab"
        role="tab"
        :aria-label="tab.title"
        :aria-selected="tab === tabs.active"
        :tabindex="tab === tabs.active ? 0 : -1"
        @click="tabs.active = tab"
        @dblclick="startRenaming(tab)"
        @click.middle="$emit('close', tab)"
        @keydown.self.left="step(-1)"
        @keydown.self.right="step(1)"
        @keydown.self.f2="startRenaming(tab)"
        @keydown.self.delete="$emit('close', tab)"
      >
        <NSpin v-if="tab.running.length > 0" :size="14" />
        <NIcon v-else :component="SCREENS[tab.subject.screen].icon" :size="14" aria-hidden="true" />
        <input
          v-if="tab === renamed"
          aria-label="Name of the tab"
          @dblclick.stop
          @blur="finishRenaming"
          @keydown.enter="activeElement()?.focus()"
          @keydown.esc.stop="abandonRenaming"
        />
        <span v-else class="clipped" title="Double-click to rename">{{ tab.title }}</span>
        <span v-if="tab.unsaved" class="unsaved" title="Not saved" />
        <span class="close" title="Close the tab" aria-hidden="true" @click.stop="$emit('close', tab)" @dblclick.stop>
          <NIcon :component="X" :size="13" />
        </span>
      </div>
    </div>
    <IconButton :icon="Plus" label="New tab" @click="commands.run('tab.new')" />
  </div>
</template>

<style scoped>
.tab-bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 4px;
  height: 35px;
  padding-right: 4px;
  background: var(--panel);
  box-shadow: inset 0 -1px var(--border);
}
.strip {
  display: flex;
  height: 100%;
  overflow: auto hidden;
}
.strip::-webkit-scrollbar {
  height: 8px;
}
.tab {
  flex: none;
  gap: 6px;
  min-width: 96px;
  max-width: 220px;
  padding: 0 6px 0 12px;
  border-right: 1px solid var(--border);
  color: var(--muted);
  cursor: default;
  user-select: none;
}
.tab[aria-selected='true'] {
  background: var(--surface);
  box-shadow: inset 0 2px var(--accent);
  color: var(--text);
}
input {
  width: 130px;
  font: inherit;
}
.unsaved {
  flex: none;
  width: 6px;
  height: 6px;
  border-radius: 50%;
  background: var(--muted);
}
.close {
  display: grid;
  flex: none;
  margin-left: auto;
  padding: 3px;
  border-radius: 4px;
  color: var(--muted);
}
.close:hover {
  background: var(--hover);
}
</style>
