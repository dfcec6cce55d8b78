export type ExportFormat = 'csv' | 'tsv' | 'json' | 'jsonl' | 'sqlite'

/** The first extension is the usual one. */
export const EXPORT_FORMATS: Readonly<
  Record<ExportFormat, { readonly label: string; readonly extensions: readonly string[] }>
> = {
  csv: { label: 'CSV', extensions: ['csv'] },
  tsv: { label: 'TSV', extensions: ['tsv', 'tab'] },
  json: { label: 'JSON', extensions: ['json'] },
  jsonl: { label: 'JSON Lines', extensions: ['jsonl', 'ndjson'] },
  sqlite: { label: 'SQLite', extensions: ['sqlite', 'sqlite3', 'db'] },
}

/** The format that a file's extension stands for, in any letter case. */
export function exportFormatOf(path: string): ExportFormat | undefined {
  const name = path.toLowerCase()
  return (Object.keys(EXPORT_FORMATS) as ExportFormat[]).find((format) =>
    EXPORT_FORMATS[format].extensions.some((extension) => name.endsWith(`.${extension}`)),
  )
}
