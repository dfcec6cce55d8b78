import { chromium, expect, type Browser } from '@playwright/test'
import { existsSync } from 'node:fs'
import { EOL } from 'node:os'
import { basename, delimiter, dirname, join } from 'node:path'
import type { Host, LaunchOptions } from './host'
import { startOpenCommand } from './open-command'

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

/** On Windows and macOS a browser is seldom on PATH, and Playwright knows where Chrome is installed. */
function findChromium(): { executablePath: string } | { channel: 'chrome' } {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((at) => join(at, name)),
  )
  const path = process.env.SIBYL_CHROMIUM ?? onPath.find((candidate) => existsSync(candidate))
  if (path) return { executablePath: path }
  if (process.platform !== 'linux') return { channel: 'chrome' }
  throw new Error('Chromium is not on PATH. Install it, or set SIBYL_CHROMIUM to its path.')
}

let shared: Promise<Browser> | undefined

/** One for each of Playwright's workers, which closes it as it ends. Each launch of the app has a context of its own. */
function sharedChromium(): Promise<Browser> {
  return (shared ??= chromium.launch({ ...findChromium(), args: QUIET }))
}

export async function launchInBrowser({ home, directory, temporary, timeZone }: LaunchOptions): Promise<Host> {
  const browser = await sharedChromium()
  const command = startOpenCommand(['--browser', ...(directory ? [directory] : [])], {
    SIBYL_HOME: home,
    ...(temporary && { TMPDIR: temporary }),
    TZ: timeZone ?? process.env.TZ,
  })
  const url = await command.url
  if (!url) throw new Error((await command.ended).stderr)
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    timezoneId: timeZone,
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  const page = await context.newPage()
  await page.goto(url)
  return {
    page,
    async chooseFolder(button, path) {
      await page.getByRole('button', { name: button }).click()
      const dialog = page.getByRole('dialog')
      const creating = button.startsWith('Create')
      const field = dialog.getByRole('textbox', { name: creating ? 'Inside' : 'Folder' })
      await expect(field).not.toHaveValue('')
      await field.fill(creating ? dirname(path) : path)
      if (creating) await dialog.getByRole('textbox', { name: 'Name' }).fill(basename(path))
      await dialog.getByRole('button', { name: creating ? 'Create' : 'Open this folder', exact: true }).click()
    },
    async tryToQuit() {
      const asked = page.waitForEvent('dialog')
      await page.close({ runBeforeUnload: true })
      await (await asked).dismiss()
    },
    async saveFile(start, path) {
      const [download] = await Promise.all([page.waitForEvent('download'), start()])
      await download.saveAs(path)
      return download.suggestedFilename()
    },
    async chooseFile(path, start) {
      const exists = existsSync(path)
      await start()
      const field = page.getByRole('textbox', { name: 'File', exact: true }).and(page.locator('#file-name'))
      const dialog = page.getByRole('dialog').filter({ has: field })
      await expect(dialog.getByRole('textbox', { name: 'Folder' })).not.toHaveValue('')
      const saving = await dialog.getByRole('button', { name: 'Save', exact: true }).isVisible()
      await field.fill(path)
      await field.press('Enter')
      if (saving && exists) await page.getByRole('button', { name: 'Replace', exact: true }).click()
      await expect(field).toBeHidden()
    },
    // Windows' clipboard ends lines with CRLF.
    clipboard: async () => (await page.evaluate(() => navigator.clipboard.readText())).replaceAll(EOL, '\n'),
    killDirectoryWorker: async () => void command.process.send('kill'),
    async quit() {
      await context.close()
      command.stop('SIGINT')
      expect(await command.ended).toEqual({ status: 0, stderr: '' })
    },
  }
}
