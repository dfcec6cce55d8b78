/** A copy with no reactive proxy in it, which can cross to the host. The value must be one that JSON can carry. */
export function plain<T>(value: T): T {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T)
}
