import { resolve } from 'node:path'
import { invalid } from '../errors'
import type { Schema } from '../schema'
import { nodeFileSystem, systemClock } from '../storage'
import type { Clock, FileSystem } from '../storage'
import { inlineJobRunner, Store } from '../store'
import type { JobRunner, Settings } from '../store'
import type { Control } from '../store/control'
import type { Database, OpenOptions, Session } from './api'
import { ENGINE_CALLS } from './calls'
import type { EngineAnswer, EngineCall, EngineRequest } from './calls/api'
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

/** A database as Sibyl's own hosts see it. The library promises neither of these. */
export interface HostedDatabase extends Database {
  readonly executor: Executor
  ask<Call extends EngineCall>(call: Call, request: EngineRequest<Call>, control?: Control): Promise<EngineAnswer<Call>>
}

class LocalDatabase extends LocalSession implements HostedDatabase {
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

  ask<Call extends EngineCall>(
    call: Call,
    request: EngineRequest<Call>,
    control: Control = {},
  ): Promise<EngineAnswer<Call>> {
    const { executor } = this
    return executor.perform(control.signal, (signal) =>
      ENGINE_CALLS[call]({ executor, session: this.session(), signal, onProgress: control.onProgress }, request),
    )
  }

  close(): Promise<void> {
    const { lifetime, store } = this.executor
    return (this.closing ??= lifetime
      .end()
      .then(() => store.close())
      .catch((error: unknown) => Promise.reject(asSibylError(error))))
  }
}

export async function openDatabase(directory: string, options: EngineOptions = {}): Promise<HostedDatabase> {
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
