import { dialog, type BrowserWindow } from 'electron'
import { replaceFile, type FileRequest, type FileToSave, type FolderPurpose } from '../workbench'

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

export async function chooseFile(
  window: BrowserWindow,
  { purpose, title, extensions, name }: FileRequest,
): Promise<string | undefined> {
  const filters = [
    { name: extensions.join(', ').toUpperCase(), extensions: [...extensions] },
    { name: 'All files', extensions: ['*'] },
  ]
  if (purpose === 'open') {
    return (await dialog.showOpenDialog(window, { title, filters, properties: ['openFile'] })).filePaths[0]
  }
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title,
    defaultPath: name,
    filters,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  return canceled || !filePath ? undefined : filePath
}

export async function saveFile(
  window: BrowserWindow,
  { name, extension, base64 }: FileToSave,
): Promise<string | undefined> {
  const request = { title: 'Save', extensions: [extension], name: `${name}.${extension}` }
  const path = await chooseFile(window, { purpose: 'save', ...request })
  if (path !== undefined) await replaceFile(path, Buffer.from(base64, 'base64'))
  return path
}
