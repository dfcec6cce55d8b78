import { app, type Details, type Event } from 'electron'
import log from 'electron-log/node'
import { release } from 'node:os'
import { dirname, join } from 'node:path'
import { version } from '../../package.json'
import { nodeFileSystem } from '../../src-engine/storage/file-system'
import type { Log } from '../workbench'

export interface LogFile extends Log {
  readonly path: string
}

/** Starts `logs/sibyl.log` under `home`. At a mebibyte it becomes `sibyl.old.log`. */
export function openLogFile(home: string): LogFile {
  const path = join(home, 'logs', 'sibyl.log')
  const { file, console } = log.transports
  // On a full disk the home may not exist yet. The library would give up on it, or make it open to other users.
  file.resolvePathFn = (): string => (nodeFileSystem.makeDirectory(dirname(path), 'private'), path)
  file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' }
  console.level = 'error'
  log.info(`Sibyl ${version}, Electron ${process.versions.electron}, ${process.platform} ${release()} ${process.arch}`)

  process.on('uncaughtExceptionMonitor', (error: Error) => log.error(error))
  process.on('unhandledRejection', (cause: unknown) => log.error(cause))
  app.on('child-process-gone', (_: Event, { type, reason }: Details) => {
    if (reason !== 'clean-exit') log.warn(`Chromium's ${type} process stopped: ${reason}`)
  })
  return { path, info: log.info, error: log.error }
}
