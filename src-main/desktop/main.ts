import { app, dialog, safeStorage, type BrowserWindow, type Event } from 'electron'
import { z } from 'zod'
import { description, desktopName, version } from '../../package.json'
import icon from '../../resources/icon.png?asset'
import { toErrorData } from '../../src-engine/errors'
import { homeDirectory, Workbench } from '../workbench'
import { confinePages } from './confinement'
import { Dialogs } from './dialogs'
import { helpItems } from './help'
import { serveIpc } from './ipc-transport'
import { launchPaths } from './launch-paths'
import { openLogFile, type LogFile } from './log-file'
import { enableOnly, installMenu } from './menu'
import { registerScreensScheme, SCREENS_URL, serveScreens } from './screens-protocol'
import { handOver } from './single-instance'
import { systemKeyring } from './system-keyring'
import { askBeforeClosing, createWindow, offerReloadAfterCrash } from './window'

/** What a second launch hands to the first. */
const launchShape = z.object({ paths: z.array(z.string()) })

const home = homeDirectory()
const paths = launchPaths(process.argv, Boolean(process.defaultApp))
let log: LogFile | undefined
/** Until there is a window, what is asked for joins the command line's paths. */
let bringForward = (requested: readonly string[]): void => void paths.push(...requested)

function fail(title: string, error: unknown): void {
  const { message } = toErrorData(error)
  ;(log ?? console).error(`${title}: ${message}`)
  dialog.showErrorBox(title, message)
  app.exit(1)
}

async function start(): Promise<void> {
  if (handOver(home, paths)) return app.exit(0)
  log = openLogFile(home)
  await app.whenReady()

  const workbench: Workbench = new Workbench({
    home,
    log,
    chooseFolder: (purpose) => dialogs.chooseFolder(purpose),
    chooseFile: (request) => dialogs.chooseFile(request),
    saveFile: (file) => dialogs.saveFile(file),
    offerCommands: enableOnly,
    keyring: systemKeyring(safeStorage, process.platform),
  })
  app.once('will-quit', (event: Event) => {
    event.preventDefault()
    workbench.close().then(
      () => (log?.info('Closed'), app.exit(0)),
      (error: unknown) => fail('The directory did not close cleanly', error),
    )
  })
  for (const path of paths) void workbench.launch(path)

  installMenu((id) => workbench.command(id), helpItems(log.path))
  app.setAboutPanelOptions({
    applicationName: 'Sibyl',
    applicationVersion: version,
    credits: description,
    iconPath: icon,
  })
  serveScreens()
  const window: BrowserWindow = createWindow(workbench, icon)
  const dialogs: Dialogs = new Dialogs(window, workbench.store)
  askBeforeClosing(window, workbench)
  offerReloadAfterCrash(window, log)
  serveIpc(window.webContents, workbench)
  void window.loadURL(SCREENS_URL)
  bringForward = (requested: readonly string[]): void => {
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
    for (const path of requested) workbench.requestOpen(path)
  }
}

app.setName('Sibyl')
// The installer's shortcuts have this id, by which the taskbar tells that a window is theirs.
if (process.platform === 'win32') app.setAppUserModelId(desktopName.replace(/\.desktop$/, ''))
app.on('window-all-closed', () => app.quit())
app.on('second-instance', (_event: Event, _arguments: string[], _folder: string, launch: unknown) =>
  bringForward(launchShape.safeParse(launch).data?.paths ?? []),
)
// macOS starts no second process, and may send this before the app is ready.
app.on('open-file', (event: Event, path: string) => {
  event.preventDefault()
  bringForward([path])
})
registerScreensScheme()
confinePages()
start().catch((error: unknown) => fail('Sibyl cannot start', error))
