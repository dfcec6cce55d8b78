import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'
import { CLI } from '../cli/processes'
import { errorOf, RawClient } from '../protocol/raw-client'
import { scratchFolder } from '../support/scratch'

export const HEAP_MIB = 768
export const PEAK_MIB = 1280

/** A process under the cap. `ended` gives what it said on standard error, and its peak of memory in MiB. */
export function startCapped(args: string[], { heap = HEAP_MIB, ipc = false, stdout = 'ignore' } = {}) {
  const options = [`--max-old-space-size=${heap}`, '--import', new URL('peak.mjs', import.meta.url).href]
  const stdio = ['ignore', stdout, 'pipe', ...(ipc ? ['ipc'] : [])]
  const child = spawn(process.execPath, [...options, ...args], { stdio, serialization: 'advanced' })
  onTestFinished(() => void child.kill('SIGKILL'))
  const ended = Promise.all([child.stderr.toArray(), once(child, 'exit')]).then(([chunks, [status]]) => {
    const [, said, peak] = /^([^]*)peak (\d+)\n$/.exec(chunks.join('')) ?? []
    if (!peak) throw new Error(`The process died: ${chunks.join('').slice(0, 1500)}`)
    return { status, said, peak: Number(peak) }
  })
  return { child, ended }
}

/** Windows ends a process at once for any signal, so the server is told to stop from within. */
export async function startServer(directory: string, heap = HEAP_MIB) {
  const stop = "data:text/javascript,process.on('disconnect',()=>process.emit('SIGTERM'))"
  const args = ['--import', stop, CLI, 'serve', directory, '--port', '0', '--no-auth']
  const { child, ended } = startCapped(args, { heap, ipc: true, stdout: 'pipe' })
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended])
  const close = async () => (child.disconnect(), (await ended).peak)
  return { port: Number(line.split(':')[1]), ended, close }
}

function hosted(way: string, directory: string) {
  const { child, ended } = startCapped([fileURLToPath(new URL('host.mjs', import.meta.url)), way, directory], {
    ipc: true,
  })
  return {
    async run(cql: string, values?: unknown) {
      child.send({ cql, values })
      return (await Promise.race([once(child, 'message'), ended]))[0].refusal
    },
    close: async () => (child.disconnect(), (await ended).peak),
  }
}

/** Each runs statements in the keyspace `ks` of a directory. `run` gives a refusal's text, and `close` the peak. */
export const WAYS = {
  library: (directory: string) => hosted('library', directory),
  console: (directory: string) => hosted('console', directory),
  async protocol(directory: string) {
    const { port, ended, close } = await startServer(directory)
    const client = await RawClient.ready(port)
    await client.query('USE ks')
    return {
      run: async (cql: string) => errorOf((await client.query(cql)) ?? (await ended))?.message.slice(0, 500),
      close,
    }
  },
  command(directory: string) {
    const script = join(scratchFolder(), 'script.cql')
    let most = 0
    async function run(cql: string) {
      writeFileSync(script, cql)
      const { status, said, peak } = await startCapped([CLI, 'cql', directory, '-k', 'ks', '-f', script]).ended
      most = Math.max(most, peak)
      return status === 0 ? undefined : said.slice(0, 500)
    }
    return { run, close: async () => most }
  },
}
