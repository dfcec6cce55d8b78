export interface MenuItem {
  /** Unique in its menu. */
  readonly title: string
  readonly enabled?: () => boolean
  run(): unknown
}
