import { _electron, expect, type ElectronApplication } from '@playwright/test'
import type { MessageBoxOptions, SaveDialogOptions } from 'electron'
import { once } from 'node:events'
import { EOL } from 'node:os'
import { basename, join } from 'node:path'
import type { Worker } from 'node:worker_threads'
import { ROOT, type Host, type LaunchOptions } from './host'

/** The checkout, or the `app.asar` of a package that was built from it. */
export const APP = process.env.SIBYL_APP || ROOT

export interface DesktopHost extends Host {
  readonly electron: ElectronApplication
}

export async function launchDesktop({ home, directory, temporary, timeZone }: LaunchOptions): Promise<DesktopHost> {
  const electron = await _electron.launch({
    args: [...(temporary ? ['-r', join(__dirname, 'shared-memory.cjs')] : []), APP, ...(directory ? [directory] : [])],
    env: {
      ...process.env,
      SIBYL_HOME: home,
      ...(temporary && { TMPDIR: temporary }),
      ...(timeZone && { TZ: timeZone }),
    },
    // Chromium on Windows ignores TZ.
    timezoneId: timeZone,
  })
  const exit = once(electron.process(), 'exit')
  const page = await electron.firstWindow()
  // A grid draws only what is in view, and a hosted runner's screen may be 1024x768.
  const room = await electron.evaluate(({ screen }) => screen.getPrimaryDisplay().workAreaSize)
  if (room.width < 1280 || room.height < 800) await page.setViewportSize({ width: 1280, height: 720 })
  const workers = await electron.evaluateHandle(() => {
    const started: Worker[] = []
    process.on('worker', (worker) => started.push(worker))
    return started
  })
  return {
    electron,
    page,
    async chooseFolder(button, path) {
      // Playwright cannot reach the system's dialog, so this answers in its place.
      await electron.evaluate(({ dialog }, chosen) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] })
      }, path)
      await page.getByRole('button', { name: button }).click()
    },
    async saveFile(start, path) {
      const asked = await electron.evaluateHandle(({ dialog }, filePath) => {
        const request = { path: '' }
        dialog.showSaveDialog = async (_: unknown, options?: SaveDialogOptions) => {
          request.path = options?.defaultPath ?? ''
          return { canceled: false, filePath }
        }
        return request
      }, path)
      await start()
      await expect(page.getByText(`Saved ${path}`)).toBeVisible()
      return basename(await asked.evaluate((request) => request.path))
    },
    async chooseFile(path, start) {
      const asked = await electron.evaluateHandle(({ dialog }, filePath) => {
        const request = { made: false }
        dialog.showOpenDialog = async () => ((request.made = true), { canceled: false, filePaths: [filePath] })
        dialog.showSaveDialog = async () => ((request.made = true), { canceled: false, filePath })
        return request
      }, path)
      await start()
      await expect.poll(() => asked.evaluate(({ made }) => made)).toBe(true)
    },
    clipboard: async () => (await electron.evaluate(({ clipboard }) => clipboard.readText())).replaceAll(EOL, '\n'),
    killDirectoryWorker: () => workers.evaluate((started) => void started.at(-1)?.terminate()),
    async tryToQuit() {
      const question = await electron.evaluate(
        ({ app, dialog }) =>
          new Promise((resolve) => {
            dialog.showMessageBox = async (_: unknown, options?: MessageBoxOptions) => {
              resolve(options?.detail)
              return { response: 1, checkboxChecked: false }
            }
            app.quit()
          }),
      )
      expect(question).toMatch(/^This cancels what is running in \w/)
    },
    async quit() {
      await electron.evaluate(({ dialog }) => {
        dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false })
      })
      await electron.close()
      expect(await exit).toEqual([0, null])
    },
  }
}
