import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import openInBrowser from 'open'
import { SibylError } from '../../src-engine/errors'
import { startWebHost } from '../web'
import { writeLaunchPage } from './launch-page'

export interface OpenCommandOptions {
  readonly browser?: boolean
  /** For the browser host. */
  readonly port?: number
}

const PATIENCE_MILLISECONDS = 3000
const STOP_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']

/** Calls `stop` at every signal to stop, until the function that it returns is called. */
function onStopSignal(stop: () => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, stop)
  return () => STOP_SIGNALS.forEach((signal: NodeJS.Signals) => process.off(signal, stop))
}

/** The npm package does not bring it. A checkout has it, and so has a project that installs both. */
function hasElectronPackage(): boolean {
  const folders = createRequire(__filename).resolve.paths('electron') ?? []
  return folders.some((folder: string) => existsSync(join(folder, 'electron', 'package.json')))
}

/** The electron package fetches its binary when first loaded. A process of its own keeps that off the terminal. */
async function findElectron(): Promise<string | undefined> {
  const notice = setTimeout(() => process.stderr.isTTY && console.error('Downloading Electron…'), PATIENCE_MILLISECONDS)
  const path = await promisify(execFile)(process.execPath, ['-p', "require('electron')"], { cwd: __dirname }).then(
    ({ stdout }) => stdout.trim().split('\n').at(-1),
    () => undefined,
  )
  clearTimeout(notice)
  return path !== undefined && existsSync(path) ? path : undefined
}

async function runDesktop(electron: string, directory: string | undefined): Promise<void> {
  const args = [join(__dirname, 'desktop.js')]
  // Chromium refuses to start as root with its sandbox on.
  if (process.getuid?.() === 0) args.push('--no-sandbox')
  if (directory !== undefined) args.push(resolve(directory))
  const child = spawn(electron, args, { stdio: 'inherit', env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined } })
  let stopped = false
  const release = onStopSignal(() => {
    if (!stopped) child.kill('SIGTERM')
    stopped = true
  })
  const [status, signal] = await once(child, 'exit').finally(release)
  if (status === 0 || stopped) return
  const cause = signal ?? `exit status ${status}`
  throw new SibylError('internal', `The desktop app stopped (${cause}). "sibyl open --browser" runs without it.`)
}

async function runBrowserHost(directory: string | undefined, port: number | undefined): Promise<void> {
  const host = await startWebHost({ port, directory })
  const stop = new AbortController()
  const stopped = once(stop.signal, 'abort')
  // It stays in place while closing: under npm, one Ctrl+C arrives both from the terminal and from npm.
  const release = onStopSignal(() => stop.abort())
  console.log(host.url)
  let page: ReturnType<typeof writeLaunchPage> | undefined
  if (process.stdout.isTTY) {
    console.error('Press Ctrl+C to stop.')
    const advise = (): void => console.error('No browser could be started. Open the address above in one.')
    try {
      page = writeLaunchPage(host.url)
      openInBrowser(page.path).catch(advise)
    } catch {
      // A full disk takes no page.
      advise()
    }
  }
  await stopped
  page?.remove()
  await host.close().finally(release)
}

function obstacleToDesktop(): string | undefined {
  if (!hasElectronPackage()) return 'This installation has no Electron'
  const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  return hasDisplay ? undefined : 'There is no display for Electron'
}

/** Resolves when the user has quit the workbench. */
export async function runOpen(directory: string | undefined, options: OpenCommandOptions): Promise<void> {
  if (!options.browser) {
    const obstacle = obstacleToDesktop()
    const electron = obstacle ? undefined : await findElectron()
    if (electron !== undefined) return runDesktop(electron, directory)
    const cause = obstacle ?? 'There is no Electron binary, and none could be downloaded'
    console.error(`${cause}, so Sibyl opens in a browser.`)
  }
  return runBrowserHost(directory, options.port)
}
