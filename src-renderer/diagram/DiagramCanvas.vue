<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import { nearestToward, type Point } from './geometry'
import type { SchemaNode } from './graph'
import type { Box, Diagram, Route } from './layout'
import ShapeGroup from './ShapeGroup.vue'
import { boxShapes, FONT_SIZE, routeShapes } from './shapes'
import { useView, ZOOM_STEP } from './use-view'

const DIRECTIONS: Readonly<Partial<Record<string, Point>>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}
const PAN_STEP = 80
/** A press that moves no further is a click. */
const CLICK_SLACK = 4

const props = defineProps<{ diagram: Diagram; label: string }>()
const emit = defineEmits<{ open: [node: SchemaNode] }>()
/** The id of a node. */
const selected = defineModel<string | undefined>('selected')

const frame = useTemplateRef('frame')
const viewer = useView(frame, () => props.diagram)
const { view } = viewer

const boxes = computed(() => props.diagram.boxes.map((box: Box) => ({ box, shapes: boxShapes(box) })))
const routes = computed(() => props.diagram.routes.map((route: Route) => ({ route, shapes: routeShapes(route) })))
const current = computed(() => props.diagram.boxes.find(({ node }: Box) => node.id === selected.value))

function touches({ link }: Route): boolean {
  return link.from === selected.value || link.to === selected.value
}

function focus(box: Box | undefined): void {
  if (box)
    frame.value?.querySelectorAll<SVGElement>('.box')[props.diagram.boxes.indexOf(box)].focus({ preventScroll: true })
}

function onFocus(box: Box, { target }: FocusEvent): void {
  selected.value = box.node.id
  if (target instanceof Element && target.matches(':focus-visible')) viewer.reveal(box)
}

function actionOf({ key, shiftKey }: KeyboardEvent): (() => unknown) | undefined {
  const all = props.diagram.boxes
  const box = current.value
  const toward = DIRECTIONS[key]
  if (toward && shiftKey) return () => viewer.pan({ x: -toward.x * PAN_STEP, y: -toward.y * PAN_STEP })
  if (toward) return () => focus(box ? nearestToward(all, box, toward) : all[0])
  const step = (by: number): void => focus(all.at(box ? (all.indexOf(box) + by) % all.length : 0))
  const actions: Partial<Record<string, () => unknown>> = {
    PageDown: () => step(1),
    PageUp: () => step(-1),
    Enter: () => box && emit('open', box.node),
    ' ': () => box && emit('open', box.node),
    Escape: () => ((selected.value = undefined), frame.value?.focus()),
    '+': () => viewer.zoom(ZOOM_STEP),
    '=': () => viewer.zoom(ZOOM_STEP),
    '-': () => viewer.zoom(1 / ZOOM_STEP),
    '0': viewer.fit,
  }
  return actions[key]
}

function onKey(event: KeyboardEvent): void {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionOf(event)
  if (!action) return
  event.preventDefault()
  action()
}

/** A pinch comes as a wheel with Ctrl. */
function onWheel({ ctrlKey, metaKey, deltaX, deltaY, clientX, clientY }: WheelEvent): void {
  if (!ctrlKey && !metaKey) return viewer.pan({ x: -deltaX, y: -deltaY })
  const { left = 0, top = 0 } = frame.value?.getBoundingClientRect() ?? {}
  viewer.zoom(2 ** (-Math.max(-40, Math.min(40, deltaY)) / 120), { x: clientX - left, y: clientY - top })
}

let press: (Point & { readonly isDrag: boolean }) | undefined

function onMove({ x, y, buttons, pointerId }: PointerEvent): void {
  if (buttons === 0) press = undefined
  if (!press || (!press.isDrag && Math.hypot(x - press.x, y - press.y) <= CLICK_SLACK)) return
  frame.value?.setPointerCapture(pointerId)
  viewer.pan({ x: x - press.x, y: y - press.y })
  press = { x, y, isDrag: true }
}

function onRelease({ target }: PointerEvent): void {
  if (press?.isDrag === false && target instanceof Element && !target.closest('.box')) selected.value = undefined
  press = undefined
}

defineExpose({ viewer })
</script>

<template>
  <div
    ref="frame"
    class="frame"
    tabindex="-1"
    @keydown="onKey"
    @wheel.prevent="onWheel"
    @pointerdown="press = $event.button === 2 ? undefined : { x: $event.x, y: $event.y, isDrag: false }"
    @pointermove="onMove"
    @pointerup="onRelease"
  >
    <svg role="group" :aria-label="label" :font-size="FONT_SIZE">
      <g :transform="`translate(${view.x} ${view.y}) scale(${view.scale})`">
        <ShapeGroup
          v-for="({ route, shapes }, place) in routes"
          :key="place"
          class="route"
          :class="{ lit: touches(route) }"
          :shapes="shapes"
        />
        <g
          v-for="{ box, shapes } in boxes"
          :key="box.node.id"
          class="box"
          role="button"
          :tabindex="box === (current ?? diagram.boxes[0]) ? 0 : -1"
          :aria-current="box === current"
          @focus="onFocus(box, $event)"
          @dblclick="emit('open', box.node)"
        >
          <title>{{ box.node.name }}, {{ box.node.description }}</title>
          <ShapeGroup :shapes="shapes" />
        </g>
        <rect
          v-if="current"
          class="ring"
          :x="current.x - 3"
          :y="current.y - 3"
          :width="current.width + 6"
          :height="current.height + 6"
          :rx="current.node.kind === 'index' ? 16 : 6"
        />
      </g>
    </svg>
  </div>
</template>

<style scoped>
.frame {
  flex: 1;
  min-height: 0;
  overflow: clip;
  outline: none;
  background: var(--panel);
  cursor: grab;
  touch-action: none;
  user-select: none;
}
.frame:active {
  cursor: grabbing;
}
svg {
  display: block;
  width: 100%;
  height: 100%;
  font-family: var(--mono);
  text-rendering: geometricPrecision;
}
.box {
  outline: none;
  cursor: pointer;
}
.lit :deep(path) {
  opacity: 1;
  stroke-width: 2;
}
.ring {
  fill: none;
  stroke: var(--accent);
  stroke-width: 2;
  vector-effect: non-scaling-stroke;
}
</style>
