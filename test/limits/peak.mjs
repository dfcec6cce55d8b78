// Loaded before a program. Buffers lie outside the heap, so a cap on the heap alone would miss them.
import { writeSync } from 'node:fs'
import { isMainThread } from 'node:worker_threads'

if (isMainThread) process.on('exit', () => writeSync(2, `peak ${process.resourceUsage().maxRSS >> 10}\n`))
