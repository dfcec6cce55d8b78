export type CheckCalls = Record<never, never>
