const PAGE = 10

/** Where a key moves the selection in a list of `length` items, or nothing for a key that does not move it. */
export function movedIndex(key: string, index: number, length: number): number | undefined {
  const steps: Record<string, number | undefined> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -PAGE,
    PageDown: PAGE,
    Home: -length,
    End: length,
  }
  const step = steps[key]
  return step === undefined || length === 0 ? undefined : Math.max(0, Math.min(length - 1, index + step))
}
