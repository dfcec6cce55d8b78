import { computed, shallowRef, type ComputedRef, type ShallowRef } from 'vue'
import type { Span } from '../../../src-engine/query/calls/check-api'
import type { ConsoleTab } from '../console-tab'
import { bound } from './literals'
import { movedMarkers, movedValues, type Move, type ScriptMarker } from './markers'

export interface ConsoleMarkers {
  /** As the last check found them, at the places that they have now. */
  readonly markers: ShallowRef<readonly ScriptMarker[]>
  /** The part that Run would run, with its values, if it has markers. */
  readonly preview: ComputedRef<string | undefined>
  edit(text: string, move: Move): void
  /** Takes in what a run has found, which can be ahead of the last check. */
  learn(found: readonly ScriptMarker[]): void
}

export function useMarkers(query: ConsoleTab, partToRun: () => Span | undefined): ConsoleMarkers {
  const markers = shallowRef<readonly ScriptMarker[]>([])
  const preview = computed(() => {
    const part = markers.value.length > 0 ? partToRun() : undefined
    const hasMarker = part && markers.value.some(({ from, to }: Span) => from >= part.from && to <= part.to)
    return hasMarker ? bound(query.text, part, markers.value, query.values) : undefined
  })

  function edit(text: string, move: Move): void {
    query.text = text
    query.values = movedValues(query.values, move)
    markers.value = movedMarkers(markers.value, move)
  }

  function learn(found: readonly ScriptMarker[]): void {
    const byPlace = new Map([...markers.value, ...found].map((marker: ScriptMarker) => [marker.from, marker]))
    markers.value = [...byPlace.values()].sort((a: Span, b: Span) => a.from - b.from)
  }

  return { markers, preview, edit, learn }
}
