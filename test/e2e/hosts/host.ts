import type { Page } from '@playwright/test'
import { join } from 'node:path'

export const ROOT = join(__dirname, '../../..')

/** One launch of the built app, in either host. */
export interface Host {
  readonly page: Page
  /** Presses `button`, and answers the folder dialog that it opens. */
  chooseFolder(button: string, path: string): Promise<void>
  /** Runs `start`, and has the file that it saves or downloads written to `path`. Gives the name that was suggested. */
  saveFile(start: () => Promise<void>, path: string): Promise<string>
  /** Runs `start`, and answers the dialog that it opens, for a file to open or to save, with `path`. */
  chooseFile(path: string, start: () => Promise<void>): Promise<void>
  clipboard(): Promise<string>
  /** Ends the thread of the directory that was opened last. */
  killDirectoryWorker(): Promise<void>
  /** Closes the window or the page, and declines the question that this must bring. */
  tryToQuit(): Promise<void>
  /** Quits as a user would, and fails unless the process ends with status 0. */
  quit(): Promise<void>
}

export interface LaunchOptions {
  readonly home: string
  readonly directory?: string
  /** The host's folder for temporary files. By default, the system's. */
  readonly temporary?: string
  /** An IANA name, for the host and the page. By default, the machine's. */
  readonly timeZone?: string
}
