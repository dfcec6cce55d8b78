import { app, dialog, type BrowserWindow, type Event } from 'electron'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import { description, version } from '../../package.json'
import icon from '../../resources/icon.png?asset'
import { toErrorData } from '../../src-engine/errors'
import { homeDirectory, Workbench } from '../workbench'
import { confinePages } from './confinement'
import { chooseFile, chooseFolder, saveFile } from './dialogs'
import { serveIpc } from './ipc-transport'
import { enableOnly, installMenu } from './menu'
import { registerScreensScheme, SCREENS_URL, serveScreens } from './screens-protocol'
import { askBeforeClosing, createWindow } from './window'

/** What a second launch hands to the first. */
const launchShape = z.object({ directory: z.string().nullable() })

/** Run as `electron APP DIR`, the first operand is the app itself. */
function directoryArgument(): string | null {
  const operands = process.argv.slice(1).filter((argument: string) => !argument.startsWith('-'))
  const directory = operands.at(process.defaultApp ? 1 : 0)
  return directory === undefined ? null : resolve(directory)
}

function fail(title: string, error: unknown): void {
  const { message } = toErrorData(error)
  console.error(message)
  dialog.showErrorBox(title, message)
  app.exit(1)
}

async function start(home: string, directory: string | null): Promise<void> {
  await app.whenReady()
  const workbench: Workbench = new Workbench({
    home,
    chooseFolder: (purpose) => chooseFolder(window, purpose),
    chooseFile: (request) => chooseFile(window, request),
    offerCommands: enableOnly,
    saveFile: (file) => saveFile(window, file),
  })
  app.once('will-quit', (event: Event) => {
    event.preventDefault()
    workbench.close().then(
      () => app.exit(0),
      (error: unknown) => fail('The directory did not close cleanly', error),
    )
  })
  if (directory !== null) void workbench.launch(directory)

  installMenu((id) => workbench.command(id))
  app.setAboutPanelOptions({
    applicationName: 'Sibyl',
    applicationVersion: version,
    credits: description,
    iconPath: icon,
  })
  serveScreens()
  const window: BrowserWindow = createWindow(workbench, icon)
  askBeforeClosing(window, workbench)
  serveIpc(window.webContents, workbench)
  void window.loadURL(SCREENS_URL)
  app.on('second-instance', (_event: Event, _arguments: string[], _folder: string, launch: unknown) => {
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
    const requested = launchShape.safeParse(launch).data?.directory
    if (requested) workbench.requestOpen(requested)
  })
}

const home = homeDirectory()
app.setName('Sibyl')
app.setPath('userData', join(home, 'desktop'))
app.on('window-all-closed', () => app.quit())
registerScreensScheme()
confinePages()
const directory = directoryArgument()
// The lock lies in the user data folder, so there is one instance for each home.
if (app.requestSingleInstanceLock({ directory })) {
  start(home, directory).catch((error: unknown) => fail('Sibyl cannot start', error))
} else app.exit(0)
