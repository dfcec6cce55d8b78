import { useMessage } from 'naive-ui'

export interface ExportSource {
  /** One SELECT. */
  readonly cql: string
  readonly keyspace?: string
  /** The file name to suggest, without an extension. */
  readonly name: string
}

/** Gives the function that opens the export dialog. */
export function useExport(): (source: ExportSource) => void {
  const message = useMessage()
  return () => void message.info('Export is not built yet.')
}
