/** The files that rows are imported from and exported to. */
export const FILE_FORMAT_NAMES = ['csv', 'tsv', 'json', 'jsonl', 'sqlite'] as const
export type FileFormat = (typeof FILE_FORMAT_NAMES)[number]

/** The first extension is the usual one. */
export const FILE_FORMATS: Readonly<
  Record<FileFormat, { readonly label: string; readonly extensions: readonly string[] }>
> = {
  csv: { label: 'CSV', extensions: ['csv'] },
  tsv: { label: 'TSV', extensions: ['tsv', 'tab'] },
  json: { label: 'JSON', extensions: ['json'] },
  jsonl: { label: 'JSON Lines', extensions: ['jsonl', 'ndjson'] },
  sqlite: { label: 'SQLite', extensions: ['sqlite', 'sqlite3', 'db'] },
}

/** The format that a file's extension stands for, in any letter case. */
export function fileFormatOf(path: string): FileFormat | undefined {
  const name = path.toLowerCase()
  return FILE_FORMAT_NAMES.find((format) =>
    FILE_FORMATS[format].extensions.some((extension) => name.endsWith(`.${extension}`)),
  )
}

export function isDelimited(format: FileFormat): format is 'csv' | 'tsv' {
  return format === 'csv' || format === 'tsv'
}
