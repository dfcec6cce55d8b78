import { computed, onMounted, onUnmounted, ref, watch, type ComputedRef, type Ref } from 'vue'
import { HEADER_HEIGHT, NUMBERS_WIDTH, RowScale, shifted, type ColumnBox } from './grid-geometry'

export interface GridScroll {
  readonly scale: ComputedRef<RowScale>
  /** How far the rows are scrolled, and the element. They differ only where the rows are too tall for it. */
  readonly offset: Readonly<Ref<number>>
  readonly top: Readonly<Ref<number>>
  readonly left: Readonly<Ref<number>>
  /** Of the part that shows values. */
  readonly width: Readonly<Ref<number>>
  readonly height: Readonly<Ref<number>>
  show(row: number, column: ColumnBox): void
  onScroll(): void
  onWheel(event: WheelEvent): void
}

export function useGridScroll(viewport: Readonly<Ref<HTMLElement | null>>, rowCount: () => number): GridScroll {
  // The window's size serves until the element has one, so that the first drawing is complete.
  const [width, height] = [ref(innerWidth), ref(innerHeight)]
  const [offset, top, left] = [ref(0), ref(0), ref(0)]
  const scale = computed(() => new RowScale(rowCount(), height.value))

  /** An element of a hidden tab has no size and no position. */
  function shown(): HTMLElement | undefined {
    return viewport.value?.clientHeight ? viewport.value : undefined
  }

  function measure(): void {
    const element = shown()
    if (!element) return
    width.value = element.clientWidth - NUMBERS_WIDTH
    height.value = element.clientHeight - HEADER_HEIGHT
  }

  function scrollTo(wanted: number): void {
    const element = shown()
    offset.value = scale.value.clamped(wanted)
    if (!element) return
    element.scrollTop = offset.value / scale.value.ratio
    top.value = element.scrollTop
  }

  function onScroll(): void {
    const element = shown()
    if (!element) return
    if (element.scrollTop !== top.value) offset.value = scale.value.offsetAt((top.value = element.scrollTop))
    left.value = element.scrollLeft
  }

  /** However many rows there are, a turn of the wheel passes the same number. */
  function onWheel(event: WheelEvent): void {
    if (scale.value.ratio === 1 || event.ctrlKey || event.shiftKey) return
    event.preventDefault()
    viewport.value?.scrollBy(event.deltaX, 0)
    scrollTo(offset.value + event.deltaY)
  }

  function show(row: number, column: ColumnBox): void {
    measure()
    scrollTo(scale.value.offsetShowing(row, offset.value))
    left.value = shifted(left.value, width.value, column.left, column.width)
    viewport.value?.scrollTo({ left: left.value })
  }

  const observer = new ResizeObserver(measure)
  onMounted(() => viewport.value && observer.observe(viewport.value))
  onUnmounted(() => observer.disconnect())
  watch(
    scale,
    (now, before) => {
      if (now.ratio > 1 || before.ratio > 1 || now.clamped(offset.value) !== offset.value) scrollTo(offset.value)
    },
    { flush: 'post' },
  )
  return { scale, offset, top, left, width, height, show, onScroll, onWheel }
}
