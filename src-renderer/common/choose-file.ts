import { shallowRef, type ShallowRef } from 'vue'
import type { FileRequest } from '../../src-main/workbench/api'
import { api, toBase64 } from '../host'
import { useSessionStore } from './session-store'

const UPLOAD_BYTES = 2 ** 21

/** What the drawn file chooser is asking, while it is open. */
export const fileQuestion: ShallowRef<{ request: FileRequest; answer(path?: string): void } | undefined> = shallowRef()

/** Resolves to a path on the host, or to nothing when the user cancels. */
export function chooseFile(request: FileRequest): Promise<string | undefined> {
  if (useSessionStore().nativeDialogs) return api.chooseFile(request)
  fileQuestion.value?.answer()
  return new Promise((resolve) => {
    fileQuestion.value = {
      request,
      answer: (path): void => {
        fileQuestion.value = undefined
        resolve(path)
      },
    }
  })
}

/** A path on the host that has a dropped file's name and bytes: the file's own on the desktop, or else a copy's. */
export async function droppedFilePath(file: File, onProgress?: (fraction: number) => void): Promise<string> {
  let path = window.sibylPathOf?.(file)
  if (path) return path
  const id = crypto.randomUUID()
  let start = 0
  do {
    onProgress?.(start / (file.size || 1))
    path = await api.upload({ id, name: file.name, base64: await toBase64(file.slice(start, (start += UPLOAD_BYTES))) })
  } while (start < file.size)
  return path
}
