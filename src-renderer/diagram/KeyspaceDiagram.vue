<script setup lang="ts">
import { ZoomIn, ZoomOut } from '@vicons/tabler'
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import {
  ActionMenu,
  drawPng,
  IconButton,
  MOD_KEY,
  SegmentedChoice,
  useCommands,
  useSaveFile,
  type MenuItem,
} from '../common'
import { useSavedState, useWorkspaceStore, type Tab } from '../workspace'
import type { Detail } from './cards'
import { countsText } from './counts'
import DiagramCanvas from './DiagramCanvas.vue'
import type { NodeKind, SchemaGraph } from './graph'
import { layOut, type Box } from './layout'
import { diagramPicture } from './picture'
import { ZOOM_STEP, type Viewer } from './use-view'

const DETAILS: Readonly<Record<Detail, string>> = { columns: 'Columns', keys: 'Keys', names: 'Names' }
const KINDS: Readonly<Record<NodeKind, string>> = { table: 'Tables', view: 'Views', index: 'Indexes', type: 'Types' }

const props = defineProps<{ tab: Tab; keyspace: string; graph: SchemaGraph }>()
const workspace = useWorkspaceStore()
const saveFile = useSaveFile()
const state = useSavedState<{ detail?: Detail }>(props.tab, () => ({}))
const canvas = useTemplateRef<{ viewer: Viewer }>('canvas')
const selected = ref<string>()

const viewer = computed(() => canvas.value?.viewer)
const diagram = computed(() => layOut(props.graph, state.value.detail))
const current = computed(() => diagram.value.boxes.find(({ node }: Box) => node.id === selected.value))
const groups = computed(() =>
  Object.entries(KINDS)
    .map(([kind, label]) => ({ kind, label, nodes: props.graph.nodes.filter((node) => node.kind === kind) }))
    .filter(({ nodes }) => nodes.length > 0),
)
const summary = computed(() =>
  countsText(Object.fromEntries(groups.value.map(({ kind, nodes }) => [kind, nodes.length]))),
)

function goTo({ target }: Event): void {
  selected.value = (target as HTMLSelectElement).value
  if (current.value) viewer.value?.centre(current.value)
}

function setDetail(detail: Detail): void {
  state.value.detail = detail
  viewer.value?.fit()
}

function exportAs(format: 'svg' | 'png'): Promise<void> {
  const picture = diagramPicture(diagram.value, `Keyspace ${props.keyspace}`)
  return saveFile('diagram', props.keyspace, format, async () =>
    format === 'png' ? drawPng(picture) : new Blob([picture.svg]),
  )
}

const exportItems: readonly MenuItem[] = [
  { title: 'SVG picture', run: () => exportAs('svg') },
  { title: 'PNG picture', run: () => exportAs('png') },
  { title: 'CQL script', run: () => workspace.open({ screen: 'schema-script', keyspace: props.keyspace }) },
]

useCommands([
  { title: 'Fit the diagram', run: (): unknown => viewer.value?.fit() },
  { title: 'Export the diagram as SVG', run: (): unknown => exportAs('svg') },
  { title: 'Export the diagram as PNG', run: (): unknown => exportAs('png') },
])
</script>

<template>
  <div class="column">
    <header class="bar screen-bar">
      <strong class="clipped">{{ keyspace }}</strong>
      <span class="muted clipped spacer">{{ summary }}</span>
      <select class="field" aria-label="Go to" :value="current?.node.id ?? ''" @change="goTo">
        <option value="" disabled>Go to…</option>
        <optgroup v-for="{ label, nodes } in groups" :key="label" :label="label">
          <option v-for="{ id, name } in nodes" :key="id" :value="id">{{ name }}</option>
        </optgroup>
      </select>
      <SegmentedChoice
        :model-value="diagram.detail"
        label="Detail"
        :choices="DETAILS"
        @update:model-value="setDetail"
      />
      <IconButton :icon="ZoomOut" label="Zoom out" @click="viewer?.zoom(1 / ZOOM_STEP)" />
      <span class="muted scale">{{ Math.round(100 * (viewer?.view.value.scale ?? 1)) }}%</span>
      <IconButton :icon="ZoomIn" label="Zoom in" @click="viewer?.zoom(ZOOM_STEP)" />
      <NButton size="small" quaternary @click="viewer?.fit()">Fit</NButton>
      <ActionMenu :groups="[exportItems]">
        <NButton size="small" aria-haspopup="menu">Export</NButton>
      </ActionMenu>
    </header>
    <DiagramCanvas
      ref="canvas"
      v-model:selected="selected"
      :diagram="diagram"
      :label="`Tables, views, indexes and types of ${keyspace}`"
      @open="workspace.open($event.actions[0].subject)"
    />
    <div v-if="current" class="bar selection" role="group" aria-label="Selection">
      <strong class="clipped">{{ current.node.name }}</strong>
      <span class="muted clipped spacer">{{ current.node.description }}</span>
      <NButton
        v-for="({ label, subject }, place) in current.node.actions"
        :key="label"
        size="tiny"
        :type="place === 0 ? 'primary' : 'default'"
        @click="workspace.open(subject)"
        >{{ label }}</NButton
      >
    </div>
    <p v-else class="bar selection muted">
      Choose a box by click or arrow keys; a double click or <kbd>Enter</kbd> opens it. Drag to pan. Zoom by
      <kbd>+</kbd> <kbd>-</kbd> or {{ MOD_KEY }} and the wheel.
    </p>
  </div>
</template>

<style scoped>
select {
  width: 140px;
  padding: 2px;
  font-size: 12px;
}
.scale {
  width: 34px;
  margin: 0 -6px;
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  text-align: center;
}
.selection {
  height: 32px;
  padding-left: 16px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}
p.selection {
  gap: 4px;
}
</style>
