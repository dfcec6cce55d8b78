import { app, dialog, type BrowserWindow } from 'electron'
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import {
  FOLDER_PURPOSES,
  replaceFile,
  type FileRequest,
  type FileToSave,
  type FolderPurpose,
  type Workbench,
} from '../workbench'
import { tryToKeep } from '../workbench/store-file'

/** The system's dialogs. Each starts where the last choice was made, since Electron would start in Downloads. */
export class Dialogs {
  constructor(
    private readonly window: BrowserWindow,
    private readonly store: Workbench['store'],
  ) {}

  async chooseFolder(purpose: FolderPurpose): Promise<string | undefined> {
    const title = purpose === 'create' ? 'Choose an empty folder for the new data directory' : FOLDER_PURPOSES[purpose]
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      message: title,
      defaultPath: this.lastFolder(),
      buttonLabel: purpose === 'create' ? 'Create here' : 'Open',
      properties: purpose === 'create' ? ['openDirectory', 'createDirectory', 'promptToCreate'] : ['openDirectory'],
    })
    return this.remember(filePaths[0])
  }

  async chooseFile({ purpose, title, extensions, name = '' }: FileRequest): Promise<string | undefined> {
    const filters = [
      { name: extensions.join(', ').toUpperCase(), extensions: [...extensions] },
      { name: 'All files', extensions: ['*'] },
    ]
    const options = { title, filters, defaultPath: join(this.lastFolder(), name) }
    if (purpose === 'open') {
      const { filePaths } = await dialog.showOpenDialog(this.window, { ...options, properties: ['openFile'] })
      return this.remember(filePaths[0])
    }
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      ...options,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    })
    return canceled || !filePath ? undefined : this.remember(filePath)
  }

  async saveFile({ name, extension, base64 }: FileToSave): Promise<string | undefined> {
    const request = { title: 'Save', extensions: [extension], name: `${name}.${extension}` }
    const path = await this.chooseFile({ purpose: 'save', ...request })
    if (path !== undefined) await replaceFile(path, Buffer.from(base64, 'base64'))
    return path
  }

  private lastFolder(): string {
    const folder = this.store.setting('dialogFolder', z.string())
    return folder !== undefined && existsSync(folder) ? folder : app.getPath('home')
  }

  private remember(path: string | undefined): string | undefined {
    if (path !== undefined) tryToKeep(() => this.store.saveSetting('dialogFolder', dirname(path)))
    return path
  }
}
