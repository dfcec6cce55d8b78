export type RowsCalls = Record<never, never>
