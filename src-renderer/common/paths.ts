/** The last name of a path on the host, which may be Windows. */
export function nameOf(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path
}

/** Ends with its separator. */
export function parentOf(path: string): string {
  return path.replace(/[^\\/]+[\\/]*$/, '')
}
