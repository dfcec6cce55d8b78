/** The file that a console shows. */
export interface ScriptFile {
  readonly path: string
  readonly lineEnd: '\n' | '\r\n'
  /** Of its text when it was last read or written. */
  readonly digest: string
}

export function fileNameOf(path: string): string {
  return path.replace(/^.*[/\\]/s, '')
}

/** A file with both kinds of line end is saved with its first. */
export async function scriptFile(path: string, stored: string): Promise<ScriptFile> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(stored)))
  return { path, lineEnd: /^[^\n]*\r\n/.test(stored) ? '\r\n' : '\n', digest: btoa(String.fromCharCode(...hash)) }
}

/** The editor ends each line with LF. */
export function editorText(stored: string): string {
  return stored.replace(/\r\n?/g, '\n')
}

export function storedText(text: string, file: ScriptFile | undefined): string {
  return text.replaceAll('\n', file?.lineEnd ?? '\n')
}
