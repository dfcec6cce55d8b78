export const EXPORT_FORMAT_NAMES = ['csv', 'tsv', 'json', 'jsonl', 'sqlite'] as const
export type ExportFormat = (typeof EXPORT_FORMAT_NAMES)[number]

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
  return EXPORT_FORMAT_NAMES.find((format) =>
    EXPORT_FORMATS[format].extensions.some((extension) => name.endsWith(`.${extension}`)),
  )
}
