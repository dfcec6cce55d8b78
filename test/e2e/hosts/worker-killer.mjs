// Loaded into the browser host, so that a test can end its newest worker thread by a message.
import { isMainThread } from 'node:worker_threads'

if (isMainThread) {
  let newest
  process.on('worker', (worker) => (newest = worker))
  process.on('message', () => newest.terminate())
  process.channel.unref()
}
