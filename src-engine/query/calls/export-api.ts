export type ExportCalls = Record<never, never>
