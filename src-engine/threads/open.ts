import { openDatabase, type HostedDatabase, type OpenOptions } from '../query'
import { JobPool } from './job-pool'

/** Queries run on the calling thread; flushes, compactions, index builds and loads on workers. */
export function openWithWorkers(directory: string, { create }: OpenOptions = {}): Promise<HostedDatabase> {
  return openDatabase(directory, { create, runner: new JobPool() })
}
