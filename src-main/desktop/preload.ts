import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron'
import type { Channel } from '../workbench'
import { IPC_CHANNEL } from './ipc-channel'

const channel: Channel = {
  post: (message) => ipcRenderer.send(IPC_CHANNEL, message),
  on: (listener) => {
    ipcRenderer.on(IPC_CHANNEL, (_: IpcRendererEvent, message: unknown) => listener(message))
  },
}

contextBridge.exposeInMainWorld('sibyl', channel)
contextBridge.exposeInMainWorld(
  'sibylPathOf',
  (file: Parameters<typeof webUtils.getPathForFile>[0]): string | undefined => webUtils?.getPathForFile(file),
)
