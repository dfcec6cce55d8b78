import { BrowserWindow, dialog, nativeTheme, screen, type Event, type RenderProcessGoneDetails } from 'electron'
import { join } from 'node:path'
import { z } from 'zod'
import type { Log, Workbench } from '../workbench'
import { tryToKeep } from '../workbench/store-file'

const sizeShape = z.object({ width: z.int().positive(), height: z.int().positive(), maximized: z.boolean() })
const DEFAULT_SIZE: z.infer<typeof sizeShape> = { width: 1280, height: 800, maximized: false }

/** A window of the size that the last one had, as far as it fits the screen. */
export function createWindow({ store, preferences }: Workbench, icon: string): BrowserWindow {
  const size = store.setting('window', sizeShape) ?? DEFAULT_SIZE
  const room = screen.getPrimaryDisplay().workAreaSize
  const dark = preferences.theme === 'system' ? nativeTheme.shouldUseDarkColors : preferences.theme === 'dark'
  const window = new BrowserWindow({
    title: 'Sibyl',
    width: Math.min(size.width, room.width),
    height: Math.min(size.height, room.height),
    minWidth: 800,
    minHeight: 500,
    icon,
    backgroundColor: dark ? '#1b1d23' : '#ffffff',
    webPreferences: {
      preload: join(__dirname, '../preload/preload.js'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  if (size.maximized) window.maximize()
  window.on('close', () => {
    const { width, height } = window.getNormalBounds()
    tryToKeep(() => store.saveSetting('window', { width, height, maximized: window.isMaximized() }))
  })
  return window
}

/** Tabs keep their text and forms, so closing asks only while work is running. Quitting closes the window first. */
export function askBeforeClosing(window: BrowserWindow, workbench: Workbench): void {
  let state: 'open' | 'asking' | 'agreed' = 'open'

  async function ask(): Promise<void> {
    state = 'asking'
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      title: 'Sibyl',
      message: 'Quit Sibyl?',
      detail: `This cancels what is running in ${workbench.running.join(', ')}.`,
      buttons: ['Quit', 'Keep running'],
      defaultId: 1,
      cancelId: 1,
      noLink: true,
    })
    state = response === 0 ? 'agreed' : 'open'
    if (state === 'agreed' && !window.isDestroyed()) window.close()
  }

  // A signal comes from a terminal or from the end of the user's login, where nobody is there to answer.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      state = 'agreed'
      if (!window.isDestroyed()) window.close()
    })
  }
  window.on('close', (event: Event) => {
    if (state === 'agreed' || workbench.running.length === 0) return
    event.preventDefault()
    if (state === 'open') void ask()
  })
}

/** The directory stays open meanwhile, and the tabs are saved. It asks, since a page can crash again as it loads. */
export function offerReloadAfterCrash(window: BrowserWindow, log: Log): void {
  window.webContents.on('render-process-gone', async (_: Event, { reason }: RenderProcessGoneDetails) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return
    log.error(`The window's process stopped: ${reason}`)
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      title: 'Sibyl',
      message: `The window stopped (${reason}).`,
      detail: 'Your data and your tabs are kept. What was running is cancelled.',
      buttons: ['Reload', 'Quit'],
      cancelId: 1,
      noLink: true,
    })
    if (window.isDestroyed()) return
    if (response === 0) window.reload()
    else window.destroy()
  })
}
