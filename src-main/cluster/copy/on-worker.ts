import { createBirpc } from 'birpc'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { cancelled, SibylError, toErrorData } from '../../../src-engine/errors'
import { outcomeOf, unwrap } from '../../../src-engine/threads/outcome'
import type { Outcome } from '../../workbench/api'
import type { OpenDirectory } from './directory-side'
import type { CopyControl, CopyEnds } from './index'
import type { CopyPreview, CopyRequest, CopyResult, Direction } from './model'
import type { CopyAction, CopyAnswers, CopyCalls, CopyHostCalls } from './worker-protocol'

export type { CopyControl, CopyEnds }

/** The directories with a copy under way. Their locks keep other processes out. */
const busy = new Set<string>()

export function previewOnWorker(
  direction: Direction,
  request: CopyRequest,
  ends: CopyEnds,
  control: CopyControl,
): Promise<CopyPreview> {
  return perform(direction === 'pull' ? 'previewPull' : 'previewPush', request, ends, control)
}

export async function copyOnWorker(
  direction: Direction,
  request: CopyRequest,
  ends: CopyEnds,
  control: CopyControl,
): Promise<CopyResult> {
  const { location } = ends.directory.state
  if (busy.has(location)) throw new SibylError('locked', `Another pull or push is under way in ${location}`)
  busy.add(location)
  return perform(direction, request, ends, control).finally(() => busy.delete(location))
}

/** On a thread of its own, which alone loads the driver, and whose end closes every socket. */
async function perform<Action extends CopyAction>(
  action: Action,
  request: CopyRequest,
  { directory, ...ends }: CopyEnds,
  { signal, onProgress }: CopyControl,
): Promise<CopyAnswers[Action]> {
  if (signal.aborted) throw cancelled()
  const worker = new Worker(join(__dirname, 'copy-worker.js'))
  const state = (): OpenDirectory['state'] => ({ location: directory.state.location, schema: directory.state.schema })
  const underWay = new Set<Promise<unknown>>()
  const tracked = <T>(work: Promise<T>): Promise<Outcome<T>> => {
    const outcome = outcomeOf(work).finally(() => underWay.delete(outcome))
    underWay.add(outcome)
    return outcome
  }
  const calls: CopyHostCalls = {
    progressed: onProgress,
    runScript: (script) =>
      tracked(
        directory
          .runScript(script, signal, (update) => void (remote.$closed || remote.scriptUpdated(update)))
          .then((end) => ({ end, state: state() })),
      ),
    ask: (call, asked, cancellable) =>
      tracked(directory.ask(call, asked, cancellable ? signal : new AbortController().signal, onProgress)),
  }
  const remote = createBirpc<CopyCalls, CopyHostCalls>(calls, {
    post: (message) => worker.postMessage(message),
    on: (listener) => worker.on('message', listener),
    eventNames: ['cancel', 'scriptUpdated'],
    timeout: -1,
  })
  let crash: string | undefined
  worker.on('error', (error: unknown) => (crash = toErrorData(error).message))
  worker.once('exit', (status: number) => {
    const cause = crash ?? `exit status ${status}`
    remote.$close(new SibylError('internal', `The copy stopped unexpectedly (${cause}). Run it again to resume it`))
  })
  const cancel = (): void => void (remote.$closed || remote.cancel())
  signal.addEventListener('abort', cancel)
  try {
    return unwrap(await remote.perform(action, request, ends, state())) as CopyAnswers[Action]
  } finally {
    signal.removeEventListener('abort', cancel)
    await worker.terminate()
    // A worker that died may have left a write, which the next run must see.
    await Promise.all(underWay)
  }
}
