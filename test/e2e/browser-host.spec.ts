import { once } from 'node:events'
import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { request, type IncomingMessage } from 'node:http'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { WebSocket, type ClientOptions } from 'ws'
import { writeLaunchPage } from '../../src-main/cli/launch-page'
import { checkScreen } from './check-screen'
import { test as base, expect } from './fixtures'
import { startOpenCommand, type OpenCommand } from './hosts/open-command'

const test = base.extend<{ open: (args: string[], env?: NodeJS.ProcessEnv) => OpenCommand; url: URL }>({
  open: async ({ scratch }, use) => {
    const commands: OpenCommand[] = []
    await use((args, env) => {
      commands.push(startOpenCommand(args, { SIBYL_HOME: join(scratch, 'home'), ...env }))
      return commands[commands.length - 1]
    })
    for (const { process } of commands) process.kill()
    await Promise.all(commands.map(({ ended }) => ended))
  },
  url: async ({ open }, use) => use(new URL(await open(['--browser']).url)),
})

/** Sends the path as it is written. */
async function status(
  { hostname, port }: URL,
  path: string,
  headers = {},
  method = 'GET',
): Promise<number | undefined> {
  const [response] = (await once(request({ hostname, port, path, headers, method }).end(), 'response')) as [
    IncomingMessage,
  ]
  response.resume()
  return response.statusCode
}

async function connect(url: URL, path: string, options: ClientOptions): Promise<WebSocket> {
  const socket = new WebSocket(`ws://${url.host}${path}`, options)
  await once(socket, 'open')
  return socket
}

test('pages need the token, and the host’s own Host and Origin', async ({ url, open }) => {
  expect(url.hostname).toBe('127.0.0.1')
  const otherLaunch = new URL(await open(['--browser']).url)
  expect(await status(url, url.pathname)).toBe(200)
  expect(await status(url, url.pathname, { origin: url.origin })).toBe(200)
  const policy = (await fetch(url)).headers.get('content-security-policy')
  expect(policy).toMatch(/^default-src 'none'; script-src 'self';.* frame-ancestors 'none'$/)
  expect(policy).not.toMatch(/\*|https?:|unsafe-eval/)

  for (const path of ['/', '/index.html', otherLaunch.pathname, `${url.pathname.slice(0, -2)}/`]) {
    expect(await status(url, path), path).toBe(403)
  }
  for (const headers of [{ host: `other.invalid:${url.port}` }, { origin: otherLaunch.origin }, { origin: 'null' }]) {
    expect(await status(url, url.pathname, headers), JSON.stringify(headers)).toBe(403)
  }
  // Uploads and downloads go over the socket, so there is no other way in or out.
  for (const method of ['POST', 'PUT', 'OPTIONS']) {
    expect([await status(url, '/', {}, method), await status(url, url.pathname, {}, method)], method).toEqual([
      403, 405,
    ])
  }
})

test('nothing outside the screens’ folder is served', async ({ url }) => {
  for (const path of ['../main/cli.js', '..%2fmain%2fcli.js', '%2e%2e/main/cli.js', '../../package.json', '%', '%00']) {
    expect(await status(url, url.pathname + path), path).toBe(404)
  }
  expect(await status(url, url.pathname, { range: 'bytes=9-1' })).toBe(200)
})

test('the socket needs the token, and the host’s own Host and Origin', async ({ url }) => {
  const path = `${url.pathname}api`
  const { origin } = url
  await expect(connect(url, '/api', { origin })).rejects.toThrow('403')
  await expect(connect(url, path, {})).rejects.toThrow('403')
  await expect(connect(url, path, { origin: 'http://other.invalid' })).rejects.toThrow('403')
  await expect(connect(url, path, { origin, headers: { host: 'other.invalid' } })).rejects.toThrow('403')
  ;(await connect(url, path, { origin })).close()
})

test('a wrong call is refused, and a stray message ends only its socket', async ({ url }) => {
  const socket = await connect(url, `${url.pathname}api`, { origin: url.origin })
  const call = async (...a: unknown[]) => {
    socket.send(JSON.stringify({ t: 'q', i: '1', m: 'call', a }))
    return JSON.parse(String((await once(socket, 'message'))[0])).r
  }
  expect(await call('recentDirectories', [])).toEqual({ value: [] })
  expect(await call('constructor', [])).toMatchObject({ error: { code: 'invalid' } })
  expect(await call('openDirectory', [{ path: 7 }])).toMatchObject({ error: { code: 'invalid' } })
  socket.send('not JSON')
  expect((await once(socket, 'close'))[0]).toBe(1008)
  expect(await status(url, url.pathname)).toBe(200)
})

test('a taken port or a refused directory ends the command with its cause', async ({ url, open, scratch }) => {
  expect(await open(['--browser', '--port', url.port]).ended).toEqual({
    status: 1,
    stderr: expect.stringContaining(`Port ${url.port} is in use`),
  })
  writeFileSync(join(scratch, 'letter.txt'), '')
  expect(await open(['--browser', scratch]).ended).toEqual({
    status: 1,
    stderr: expect.stringContaining(`${scratch} is not a Sibyl data directory`),
  })
})

test('without an Electron binary, the command says so in one line and serves a browser', async ({ open, scratch }) => {
  const command = open([], { ELECTRON_OVERRIDE_DIST_PATH: scratch, DISPLAY: ':0' })
  expect((await fetch(await command.url)).status).toBe(200)
  command.stop('SIGTERM')
  expect(await command.ended).toEqual({ status: 0, stderr: expect.stringMatching(/^There is no Electron binary.*\n$/) })
})

test('markup in names, values, comments and errors stays text on every screen', async ({ app }) => {
  const { page, cql, schema } = app
  const markup = '<i id=planted>x</i>'
  const shows = async (where: string) => {
    await expect(page.getByRole('tabpanel').getByText(markup).first(), where).toBeAttached()
    await expect(page.locator('#planted'), where).toHaveCount(0)
  }
  await cql.attempt(`CREATE TABLE t ("${markup}" text PRIMARY KEY, v text) WITH comment = '${markup}';
INSERT INTO t ("${markup}", v) VALUES ('${markup}', '${markup}'); FLUSH;
SELECT * FROM t; EXPLAIN SELECT * FROM t WHERE v = '${markup}'; SELECT "no${markup}" FROM t;`)
  await expect(page.getByRole('alert').first()).toContainText(markup)
  await shows('the console')
  for (const action of ['Show the rows', 'Show the storage', 'Alter…', 'Create an index…']) {
    await schema.act('t', action)
    await expect(page.locator('.n-dropdown')).toHaveCount(0)
    await shows(action)
  }
  for (const action of ['Show the diagram', 'Export the schema']) {
    await schema.act('ks', action)
    await expect(page.locator('.n-dropdown')).toHaveCount(0)
    await shows(action)
  }
})

test('a second browser tab takes over, and the first can take back', async ({ app }) => {
  const { page, cql } = app
  await cql.write('-- unsaved')
  const second = await page.context().newPage()
  await second.goto(page.url())
  await expect(second.getByRole('textbox', { name: 'CQL' })).toHaveText('-- unsaved')
  await expect(cql.button('Use this tab instead')).toBeVisible()
  await page.bringToFront()
  await checkScreen(app, 'host-replaced')
  await cql.button('Use this tab instead').click()
  await expect(cql.editor).toHaveText('-- unsaved')
  await expect(second.getByText('Sibyl is open in another tab')).toBeVisible()
})

test('the page that launches the browser is private, and leads to the workbench', async ({ app: { page } }) => {
  const launchPage = writeLaunchPage(page.url())
  // Windows has no modes, and gives each user a temporary folder of their own.
  if (process.platform !== 'win32') expect(statSync(launchPage.path).mode & 0o077).toBe(0)
  await page.goto(pathToFileURL(launchPage.path).href)
  await expect(page.getByRole('textbox', { name: 'CQL' })).toBeVisible()
  launchPage.remove()
  expect(existsSync(launchPage.path)).toBe(false)
})

test('the folder chooser walks folders, and names one that is missing', async ({ launch, scratch }) => {
  mkdirSync(join(scratch, 'outer/inner'), { recursive: true })
  const app = await launch()
  const { page, cql } = app
  await page.getByRole('button', { name: 'Open a directory' }).click()
  const field = page.getByRole('textbox', { name: 'Folder' })
  await expect(field).not.toHaveValue('')
  await field.fill(join(scratch, 'absent'))
  await field.press('Enter')
  await expect(page.getByRole('alert')).toHaveText(`${join(scratch, 'absent')} does not exist`)
  await checkScreen(app, 'folder-chooser')
  await field.fill(join(scratch, 'outer'))
  await field.press('Enter')
  await cql.button('inner').click()
  await expect(field).toHaveValue(join(scratch, 'outer/inner'))
  await cql.button('Parent folder').click()
  await expect(field).toHaveValue(join(scratch, 'outer'))
  await field.fill('~')
  await field.press('Enter')
  await expect(field).toHaveValue(homedir())
})

test('the file chooser lists the files that fit, and opens one', async ({ app, scratch }) => {
  const { page, cql } = app
  writeFileSync(join(scratch, 'Mine.CQL'), '-- mine')
  writeFileSync(join(scratch, 'photo.png'), '')
  await page.keyboard.press('ControlOrMeta+o')
  const folder = page.getByRole('textbox', { name: 'Folder' })
  await expect(folder).not.toHaveValue('')
  await folder.fill(scratch)
  await folder.press('Enter')
  await expect(page.getByRole('group', { name: 'Folders and files' }).getByRole('button')).toHaveText([
    'data',
    'home',
    'Mine.CQL',
  ])
  await checkScreen(app, 'file-chooser')
  await cql.button('Mine.CQL').dblclick()
  await expect(cql.editor).toHaveText('-- mine')
})
