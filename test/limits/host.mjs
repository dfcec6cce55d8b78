// Runs its parent's statements through the built library, or through the worker that serves the console.
import { createBirpc } from 'birpc'
import { Worker } from 'node:worker_threads'

const [way, directory] = process.argv.slice(2)
const built = (name) => new URL(`../../out/main/${name}.js`, import.meta.url)

async function openLibrary() {
  const db = await (await import(built('library'))).open(directory)
  const run = (cql, values) =>
    db.execute(cql, values, { keyspace: 'ks' }).then(
      () => undefined,
      (error) => error,
    )
  return { run, close: () => db.close() }
}

/** As the editor does, it checks a statement before it runs it. */
async function openConsole() {
  const worker = new Worker(built('directory-worker'))
  const channel = { post: (message) => worker.postMessage(message), on: (on) => worker.on('message', on), timeout: -1 }
  const remote = createBirpc({ scriptUpdated() {}, progressed() {}, schemaChanged() {} }, channel)
  await remote.open(directory, true)
  async function run(text) {
    const statements = [{ text, position: { offset: 0, line: 1, column: 1 } }]
    const { error } = await remote.ask(0, 'check', { keyspace: 'ks', statements })
    const outcome = await remote.runScript(0, { text, keyspace: 'ks', pageSize: 100 })
    return error ?? outcome.error ?? outcome.value.error
  }
  return { run, close: () => remote.close().then(() => worker.terminate()) }
}

const opening = way === 'library' ? openLibrary() : openConsole()
process.on('message', async ({ cql, values }) => {
  const error = await (await opening).run(cql, values)
  process.send({ refusal: error && `${error.code}: ${error.message.slice(0, 500)}` })
})
process.on('disconnect', async () => (await opening).close())
