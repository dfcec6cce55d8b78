import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { fromErrorData, SibylError, toErrorData } from '../errors'
import type { RecoveryAnswer, RecoveryCall, RecoveryRequest } from '../query/calls/recovery-api'
import { checkNodeSupport } from '../storage/directory/node-support'
import { throwIfCancelled } from '../store/control'
import type { Control } from '../store/control'
import type { RecoveryOrder, RecoveryReply } from './recovery-protocol'

/** Runs a check, a salvage, a snapshot or a restore on a worker of its own. It settles once that has ended. */
export async function runRecovery<Call extends RecoveryCall>(
  call: Call,
  request: RecoveryRequest<Call>,
  { signal, onProgress }: Control = {},
): Promise<RecoveryAnswer<Call>> {
  checkNodeSupport()
  throwIfCancelled(signal)
  const order: RecoveryOrder<Call> = { call, request, stop: new Int32Array(new SharedArrayBuffer(4)) }
  const worker = new Worker(join(__dirname, 'recovery-worker.js'), { workerData: order, execArgv: [] })
  const requestStop = (): void => void Atomics.store(order.stop, 0, 1)
  signal?.addEventListener('abort', requestStop)
  try {
    return await new Promise((resolve, reject) => {
      let cause = 'it exited'
      worker.on('error', (error) => (cause = toErrorData(error).message))
      worker.on('exit', () => reject(new SibylError('internal', `A worker stopped: ${cause}`)))
      worker.on('message', (reply: RecoveryReply<Call>) => {
        if ('progress' in reply) onProgress?.(reply.progress)
        else if (reply.outcome.error) reject(fromErrorData(reply.outcome.error))
        else resolve(reply.outcome.value)
      })
    })
  } finally {
    signal?.removeEventListener('abort', requestStop)
    await worker.terminate()
  }
}
