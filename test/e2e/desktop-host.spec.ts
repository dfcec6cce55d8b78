import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { MENU_COMMANDS } from '../../src-main/workbench/menu-commands'
import { expect, test, type App } from './fixtures'
import { APP, launchDesktop, type DesktopHost } from './hosts/desktop-host'
import { startOpenCommand } from './hosts/open-command'

test('the page has no Node, no permission and no inline script, and cannot leave, download or open a window', async ({
  scratch,
}) => {
  const { page, electron, quit } = await launchDesktop({ home: scratch })
  try {
    await expect(page.getByRole('heading', { name: 'Sibyl' })).toBeVisible()
    expect(await page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window))).toEqual([])
    const violation = await page.evaluate(
      () =>
        new Promise((resolve) => {
          document.addEventListener('securitypolicyviolation', (event) => resolve(event.violatedDirective))
          document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }))
        }),
    )
    expect(violation).toContain('script-src')
    expect(await page.title()).toBe('Sibyl')
    expect(await page.evaluate(() => window.open('about:blank') === null)).toBe(true)

    const refusals = await page.evaluate(async () => {
      const barred = (start: () => unknown) =>
        new Promise((resolve) => {
          document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective), {
            once: true,
          })
          start()
        })
      return [
        await barred(() => fetch('data:,').catch(() => undefined)),
        await barred(() => document.body.append(Object.assign(document.createElement('iframe'), { src: 'data:,' }))),
        'loadURL' in document.createElement('webview'),
        await Notification.requestPermission(),
        (await navigator.permissions.query({ name: 'geolocation' })).state,
        await navigator.clipboard.readText().catch((error) => error.name),
      ]
    })
    expect(refusals).toEqual(['connect-src', 'frame-src', false, 'denied', 'denied', 'NotAllowedError'])

    const download = await electron.evaluateHandle(({ session }) => ({
      prevented: new Promise((resolve) =>
        session.defaultSession.on('will-download', (event) => resolve(event.defaultPrevented)),
      ),
    }))
    await page.evaluate(() => Object.assign(document.createElement('a'), { href: 'data:,', download: 'a' }).click())
    expect(await download.evaluate(({ prevented }) => prevented)).toBe(true)

    const navigation = await electron.evaluateHandle(({ BrowserWindow }) => ({
      prevented: new Promise((resolve) =>
        BrowserWindow.getAllWindows()[0].webContents.on('will-navigate', (event) => resolve(event.defaultPrevented)),
      ),
    }))
    await page.evaluate(() => location.assign('other.html'))
    expect(await navigation.evaluate(({ prevented }) => prevented)).toBe(true)
  } finally {
    await quit()
  }
})

test('no page follows a redirect', async ({ launch }) => {
  const { host, page } = await launch()
  await expect(page.getByRole('heading', { name: 'Sibyl' })).toBeVisible()
  const asked = await (host as DesktopHost).electron.evaluate(async ({ BrowserWindow, protocol }) => {
    const paths: string[] = []
    protocol.unhandle('sibyl')
    protocol.handle('sibyl', ({ url }) => {
      paths.push(new URL(url).pathname)
      return paths.length > 1 ? new Response('') : Response.redirect('sibyl://workbench/elsewhere')
    })
    const other = new BrowserWindow({ show: false })
    await other.loadURL('sibyl://workbench/moved').catch(() => undefined)
    other.destroy()
    return paths
  })
  expect(asked).toEqual(['/moved'])
})

test('another window gets no answer from the workbench', async ({ launch, scratch }) => {
  const { host, page } = await launch()
  const { electron } = host as DesktopHost
  await expect(page.getByRole('heading', { name: 'Sibyl' })).toBeVisible()
  const path = join(scratch, 'made-by-another-window')
  const request = { t: 'q', i: '1', m: 'call', a: ['openDirectory', [{ path, create: true }]] }
  const refusal = electron.waitForEvent('console', (message) => message.text().startsWith('Refused a message'))
  await electron.evaluate(
    async ({ BrowserWindow }, [preload, message]) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } })
      await other.loadURL('about:blank')
      await other.webContents.executeJavaScript(`sibyl.post(${message})`)
    },
    [join(APP, 'out/preload/preload.js'), JSON.stringify(request)],
  )
  await refusal
  expect(existsSync(path)).toBe(false)
})

test('the window keeps its size', async ({ launch }) => {
  const sizeOf = ({ host }: App) =>
    (host as DesktopHost).electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())
  const first = await launch()
  await (first.host as DesktopHost).electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setSize(900, 600),
  )
  await expect.poll(() => sizeOf(first)).toEqual([900, 600])
  await first.quit()
  expect(await sizeOf(await launch())).toEqual([900, 600])
})

test('a refused directory on the command line is explained on the start screen', async ({ launch, scratch }) => {
  writeFileSync(join(scratch, 'letter.txt'), '')
  const { start } = await launch(scratch)
  await expect(start.refusal).toContainText(`${scratch} is not a Sibyl data directory`)
})

test('sibyl open starts the desktop app on the directory, and stops with it', async ({ scratch }) => {
  test.skip(process.platform === 'win32', 'On Windows a signal cannot be caught')
  const directory = join(scratch, 'data')
  const command = startOpenCommand([directory], { SIBYL_HOME: join(scratch, 'home') })
  try {
    await expect.poll(() => existsSync(join(directory, 'sibyl.manifest'))).toBe(true)
  } finally {
    command.process.kill('SIGTERM')
  }
  expect(await command.ended).toEqual({ status: 0, stderr: expect.not.stringContaining('opens in a browser') })
})

test('a second launch hands its directory to the window that is open, and ends', async ({ launch, scratch }) => {
  const { page, host } = await launch(join(scratch, 'first'))
  await expect(page.getByRole('heading', { name: 'first' })).toBeVisible()
  const second = startOpenCommand([join(scratch, 'second')], { SIBYL_HOME: join(scratch, 'home') })
  expect((await second.ended).status).toBe(0)
  await expect(page.getByRole('heading', { name: 'second' })).toBeVisible()
  expect((host as DesktopHost).electron.windows()).toHaveLength(1)
})

test('the menu has every command, enabled only where it can run', async ({ launch }) => {
  const { host, cql, page } = await launch()
  const { electron } = host as DesktopHost
  const states = (ids: string[]) =>
    electron.evaluate(({ Menu }, all) => all.map((id) => Menu.getApplicationMenu()?.getMenuItemById(id)?.enabled), ids)
  const click = (id: string) =>
    electron.evaluate(({ Menu }, item) => Menu.getApplicationMenu()?.getMenuItemById(item)?.click(), id)

  expect(await states(Object.keys(MENU_COMMANDS))).not.toContain(undefined)
  await expect.poll(() => states(['directory.sample', 'console.run', 'file.import'])).toEqual([true, false, false])
  await click('directory.sample')
  await expect.poll(() => states(['console.run', 'file.import'])).toEqual([true, true])
  await cql.finish(() => click('console.run'))
  await click('file.import')
  await expect(cql.tab('Import')).toBeVisible()
  await expect.poll(() => states(['console.run'])).toEqual([false])
  await page.keyboard.press('ControlOrMeta+w')
  await expect(cql.tabs).toHaveCount(5)
  await page.keyboard.press('ControlOrMeta+t')
  await expect(cql.tabs).toHaveCount(6)
})
