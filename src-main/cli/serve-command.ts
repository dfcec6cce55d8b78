import { once } from 'node:events'
import { printable } from '../../src-engine/plan/show'
import { checkCanListen, generatePassword, isLoopback, ProtocolServer, USER } from '../../src-engine/protocol'
import { openWithWorkers } from '../../src-engine/threads/open'
import { stopSignal } from './stop-signal'

export interface ServeCommandOptions {
  readonly host: string
  readonly port: number
  readonly auth: boolean
}

/** Resolves when the server has been told to stop, and has freed the directory. */
export async function runServe(directory: string, { host, port, auth }: ServeCommandOptions): Promise<void> {
  const stopped = once(stopSignal(), 'abort')
  const given = process.env.SIBYL_PASSWORD
  const password = auth ? given || generatePassword() : null
  // Before the directory is made, so that a refusal leaves nothing behind.
  await checkCanListen({ host, port, password })
  const database = await openWithWorkers(directory)
  try {
    const onWarning = (warning: string): void => console.error(`Warning: ${printable(warning)}`)
    const server = await ProtocolServer.start(database, { host, port, password, onWarning })
    if (!isLoopback(server.endpoint.host))
      console.error('Warning: other machines can connect, and neither the password nor the data is encrypted.')
    if (auth && !given) console.error(`user: ${USER}\npassword: ${password}`)
    console.log(`listening on ${server.address}`)
    await stopped
    await server.close()
  } finally {
    await database.close()
  }
}
