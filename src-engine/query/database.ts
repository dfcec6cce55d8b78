import { resolve } from 'node:path'
import { invalid } from '../errors'
import type { Schema } from '../schema'
import { nodeFileSystem, systemClock } from '../storage'
import type { Clock, FileSystem } from '../storage'
import { inlineJobRunner, Store } from '../store'
import type { JobRunner, Settings } from '../store'
import type { Database, OpenOptions, Session } from './api'
import { asSibylError, Executor } from './executor'
import { LocalSession } from './session'
import { viewFilter } from './where/view-filter'

export interface EngineOptions extends OpenOptions {
  readonly files?: FileSystem
  readonly clock?: Clock
  /** By default, background jobs run on the calling thread. */
  readonly runner?: JobRunner
  readonly settings?: Partial<Settings>
}

class LocalDatabase extends LocalSession implements Database {
  private closing: Promise<void> | undefined = undefined

  get directory(): string {
    return this.executor.store.directory
  }

  get schema(): Schema {
    return this.executor.store.schema
  }

  session(): Session {
    return new LocalSession(this.executor)
  }

  close(): Promise<void> {
    const { lifetime, store } = this.executor
    return (this.closing ??= lifetime.end().then(() => store.close()))
  }
}

export async function openDatabase(directory: string, options: EngineOptions = {}): Promise<Database> {
  if (typeof directory !== 'string' || directory === '') throw invalid('The data directory must be given as a path')
  const {
    create = true,
    files = nodeFileSystem,
    clock = systemClock,
    runner = inlineJobRunner(files, viewFilter),
    settings,
  } = options
  try {
    return new LocalDatabase(
      new Executor(await Store.open(resolve(directory), { create, files, clock, runner, viewFilter, settings })),
    )
  } catch (error) {
    throw asSibylError(error)
  }
}
