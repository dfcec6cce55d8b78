// Holds a directory open through the built library, as a process or a worker thread, and answers its parent's requests.
import { parentPort } from 'node:worker_threads'
import { open } from '../../out/main/library.js'

const port = parentPort ?? process
const send = (message) => (parentPort ? parentPort.postMessage(message) : process.send(message))
let db

port.on('message', async ({ id, request: [method, ...values] }) => {
  try {
    if (method === 'open') db = await open(...values)
    else await db[method](...values)
    send({ id, background: await db.ask('backgroundWork', null) })
  } catch (error) {
    send({ id, error: error.message })
  }
})
send({ id: 0 })
