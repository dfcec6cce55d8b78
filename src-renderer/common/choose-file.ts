import { shallowRef, type ShallowRef } from 'vue'
import type { FileRequest, FolderPurpose, UploadPiece } from '../../src-main/workbench/api'
import { api, toBase64 } from '../host'
import { useSessionStore } from './session-store'

const UPLOAD_BYTES = 2 ** 21

type Question<Request> = ShallowRef<{ request: Request; answer(path?: string): void } | undefined>

/** What the drawn choosers are asking, while they are open. */
export const fileQuestion: Question<FileRequest> = shallowRef()
export const folderQuestion: Question<FolderPurpose> = shallowRef()

function pose<Request>(question: Question<Request>, request: Request): Promise<string | undefined> {
  question.value?.answer()
  return new Promise((resolve) => {
    question.value = {
      request,
      answer: (path): void => {
        question.value = undefined
        resolve(path)
      },
    }
  })
}

/** Resolves to a path on the host, or to nothing when the user cancels. */
export function chooseFile(request: FileRequest): Promise<string | undefined> {
  return useSessionStore().nativeDialogs ? api.chooseFile(request) : pose(fileQuestion, request)
}

/** As `chooseFile`. */
export function chooseFolder(purpose: FolderPurpose): Promise<string | undefined> {
  return useSessionStore().nativeDialogs ? api.chooseFolder(purpose) : pose(folderQuestion, purpose)
}

/** A path on the host that has a dropped file's name and bytes: the file's own on the desktop, or else a copy's. */
export async function droppedFilePath(
  file: File,
  onProgress?: (fraction: number) => void,
  place: Pick<UploadPiece, 'id' | 'folders'> = { id: crypto.randomUUID() },
): Promise<string> {
  let path = window.sibylPathOf?.(file)
  if (path) return path
  let start = 0
  do {
    onProgress?.(start / (file.size || 1))
    path = await api.upload({
      ...place,
      name: file.name,
      base64: await toBase64(file.slice(start, (start += UPLOAD_BYTES))),
    })
  } while (start < file.size)
  return path
}
