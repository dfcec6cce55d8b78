import { unsupported } from '../../src-engine/errors'
import type { WorkbenchApi } from './api'
import { listFolders, locateFile } from './folders'
import { readTextFile, writeTextFile } from './text-files'
import type { Uploads } from './uploads'

type DialogCall = 'chooseFolder' | 'chooseFile' | 'saveFile'

/** The system's dialogs, where the host has them. */
export type HostDialogs = Partial<Pick<WorkbenchApi, DialogCall>>

/** The API's calls for the user's files and folders. */
export function fileCalls(
  host: HostDialogs,
  uploads: Uploads,
): Pick<WorkbenchApi, DialogCall | 'listFolders' | 'locateFile' | 'readTextFile' | 'writeTextFile' | 'upload'> {
  const lacking = (dialog: string): Promise<never> =>
    Promise.reject(unsupported(`In a browser, the system's ${dialog} dialog is`))
  return {
    chooseFolder: (purpose) => host.chooseFolder?.(purpose) ?? lacking('folder'),
    chooseFile: (request) => host.chooseFile?.(request) ?? lacking('file'),
    saveFile: (file) => host.saveFile?.(file) ?? lacking('save'),
    listFolders: ({ path, extensions }) => listFolders(path, extensions),
    locateFile: async ({ folder, name }) => locateFile(folder, name),
    readTextFile,
    writeTextFile: ({ path, text }) => writeTextFile(path, text),
    upload: (piece) => uploads.append(piece),
  }
}
