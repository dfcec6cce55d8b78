export type StorageCalls = Record<never, never>
