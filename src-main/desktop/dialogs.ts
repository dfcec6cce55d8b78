import { dialog, type BrowserWindow } from 'electron'
import { writeFile } from 'node:fs/promises'
import type { FileToSave, FolderPurpose } from '../workbench'

export async function chooseFolder(window: BrowserWindow, purpose: FolderPurpose): Promise<string | undefined> {
  const title = purpose === 'open' ? 'Open a data directory' : 'Choose an empty folder for the new data directory'
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    message: title,
    buttonLabel: purpose === 'open' ? 'Open' : 'Create here',
    properties: purpose === 'open' ? ['openDirectory'] : ['openDirectory', 'createDirectory', 'promptToCreate'],
  })
  return filePaths[0]
}

/** The path comes from the user, and never from the screens. */
export async function saveFile(
  window: BrowserWindow,
  { name, extension, base64 }: FileToSave,
): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: `${name}.${extension}`,
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  if (canceled || !filePath) return undefined
  await writeFile(filePath, base64, 'base64')
  return filePath
}
