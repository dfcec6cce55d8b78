import { computed, onMounted, onUnmounted, shallowRef, type ComputedRef, type Ref } from 'vue'
import { centred, fitted, revealing, zoomed, type Point, type Rect, type Size, type View } from './geometry'

export const ZOOM_STEP = 1.25

export interface Viewer {
  readonly view: ComputedRef<View>
  /** The whole stays fitted, whatever its size and the window's, until the next pan or zoom. */
  fit(): void
  pan(by: Point): void
  /** `about` is a point of the element, by default its centre. */
  zoom(factor: number, about?: Point): void
  reveal(rect: Rect): void
  /** At full size or more. */
  centre(rect: Rect): void
}

/** Which part of a drawing an element shows. */
export function useView(element: Readonly<Ref<Element | null>>, drawing: () => Size): Viewer {
  const screen = shallowRef<Size>({ width: 1, height: 1 })
  const chosen = shallowRef<View>()
  const view = computed(() => chosen.value ?? fitted(drawing(), screen.value))

  // The element of a hidden tab has no size.
  const observer = new ResizeObserver(([{ contentRect }]) => contentRect.width > 0 && (screen.value = contentRect))
  onMounted(() => element.value && observer.observe(element.value))
  onUnmounted(() => observer.disconnect())

  return {
    view,
    fit: () => (chosen.value = undefined),
    pan: ({ x, y }) => (chosen.value = { ...view.value, x: view.value.x + x, y: view.value.y + y }),
    zoom: (factor, about = { x: screen.value.width / 2, y: screen.value.height / 2 }) =>
      (chosen.value = zoomed(view.value, factor, about)),
    reveal: (rect) => (chosen.value &&= revealing(chosen.value, rect, screen.value)),
    centre: (rect) =>
      (chosen.value = revealing(centred(rect, screen.value, Math.max(1, view.value.scale)), rect, screen.value)),
  }
}
