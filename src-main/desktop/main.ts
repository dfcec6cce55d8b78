import { app, dialog, Menu, type BrowserWindow, type Event, type MenuItemConstructorOptions } from 'electron'
import { join } from 'node:path'
import { toErrorData } from '../../src-engine/errors'
import { homeDirectory, Workbench } from '../workbench'
import { confinePages } from './confinement'
import { chooseFile, chooseFolder, saveFile } from './dialogs'
import { serveIpc } from './ipc-transport'
import { registerScreensScheme, SCREENS_URL, serveScreens } from './screens-protocol'
import { createWindow } from './window'

const MENU: MenuItemConstructorOptions[] = [
  { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
  { role: 'editMenu' },
  {
    label: 'View',
    submenu: [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }],
  },
]

/** Run as `electron APP DIR`, the first operand is the app itself. */
function directoryArgument(): string | undefined {
  const operands = process.argv.slice(1).filter((argument: string) => !argument.startsWith('-'))
  return operands[process.defaultApp ? 1 : 0]
}

function fail(title: string, error: unknown): void {
  const { message } = toErrorData(error)
  console.error(message)
  dialog.showErrorBox(title, message)
  app.exit(1)
}

async function start(home: string): Promise<void> {
  await app.whenReady()
  const workbench: Workbench = new Workbench({
    home,
    chooseFolder: (purpose) => chooseFolder(window, purpose),
    chooseFile: (request) => chooseFile(window, request),
    saveFile: (file) => saveFile(window, file),
  })
  app.once('will-quit', (event: Event) => {
    event.preventDefault()
    workbench.close().then(
      () => app.exit(0),
      (error: unknown) => fail('The directory did not close cleanly', error),
    )
  })
  const directory = directoryArgument()
  if (directory !== undefined) void workbench.launch(directory)

  Menu.setApplicationMenu(Menu.buildFromTemplate(MENU))
  serveScreens()
  const window: BrowserWindow = createWindow(workbench)
  serveIpc(window.webContents, workbench)
  void window.loadURL(SCREENS_URL)
}

const home = homeDirectory()
app.setName('Sibyl')
app.setPath('userData', join(home, 'desktop'))
app.on('window-all-closed', () => app.quit())
registerScreensScheme()
confinePages()
start(home).catch((error: unknown) => fail('Sibyl cannot start', error))
