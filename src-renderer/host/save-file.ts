import type { FileExtension } from '../../src-main/workbench/api'
import { api } from './client'

/** A browser reads the file some time after the click, and does not say when. */
const DOWNLOAD_MILLISECONDS = 60_000

export function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.addEventListener('load', () => resolve(String(reader.result).split(',')[1] ?? ''))
    reader.addEventListener('error', () => reject(reader.error))
    reader.readAsDataURL(blob)
  })
}

/** Gives the path that the user chose in the system's dialog, or nothing if they cancelled. */
export async function saveWithDialog(
  name: string,
  extension: FileExtension,
  content: Blob,
): Promise<string | undefined> {
  return api.saveFile({ name, extension, base64: await toBase64(content) })
}

export function download(name: string, extension: FileExtension, content: Blob): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: `${name}.${extension}` }).click()
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS)
}
