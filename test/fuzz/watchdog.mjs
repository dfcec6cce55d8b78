// Runs beside a fuzzer, whose own thread cannot report an input that never gives it back.
import { writeSync } from 'node:fs'
import { workerData } from 'node:worker_threads'

const LOOK_MILLISECONDS = 20
const { state, text, mostBytes, mostMilliseconds } = workerData
let [seen, looks] = [-1, 0]

setInterval(() => {
  const [count, length] = [Atomics.load(state, 0), Atomics.load(state, 1)]
  // Looks are counted, and not time, so that a machine that sleeps is no hang.
  looks = count === seen ? looks + 1 : 0
  seen = count
  const bytes = process.memoryUsage.rss()
  const fault =
    bytes > mostBytes ? `took ${bytes >> 20} MiB` : looks * LOOK_MILLISECONDS > mostMilliseconds ? 'hangs' : undefined
  if (!fault) return
  writeSync(2, `\nThis input ${fault}: ${Buffer.from(text.subarray(0, length))}\n`)
  process.kill(process.pid, 'SIGKILL')
}, LOOK_MILLISECONDS)
