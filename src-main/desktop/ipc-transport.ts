import { ipcMain, type IpcMainEvent, type WebContents } from 'electron'
import { serveChannel, type Channel, type Workbench } from '../workbench'
import { IPC_CHANNEL } from './ipc-channel'
import { SCREENS_URL } from './screens-protocol'

/** Serves the top frame of `contents` while it shows the screens, and no other sender. */
export function serveIpc(contents: WebContents, workbench: Workbench): void {
  const refuse = (): void => console.error('Refused a message that is not a request from the workbench window')
  const channel: Channel = {
    post: (message) => {
      if (!contents.isDestroyed()) contents.send(IPC_CHANNEL, message)
    },
    on: (listener) =>
      ipcMain.on(IPC_CHANNEL, ({ sender, senderFrame }: IpcMainEvent, message: unknown) => {
        if (sender === contents && senderFrame?.parent === null && senderFrame.url === SCREENS_URL) listener(message)
        else refuse()
      }),
  }
  contents.once('destroyed', serveChannel(workbench, channel, refuse))
}
