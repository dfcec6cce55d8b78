import { resolve } from 'node:path'
import { parentPort, workerData } from 'node:worker_threads'
import { cancelled, toErrorData } from '../errors'
import type { Progress } from '../query/api'
import type { RecoveryAnswer, RecoveryCall, RecoveryRequest } from '../query/calls/recovery-api'
import { viewFilter } from '../query/where/view-filter'
import { nodeFileSystem, systemClock } from '../storage'
import { checkDirectory, restoreSnapshot, salvageDirectory, snapshotDirectory } from '../store/recovery'
import type { RecoveryPlace } from '../store/recovery'
import type { RecoveryOrder, RecoveryReply } from './recovery-protocol'

const UPDATE_MILLISECONDS = 50

const order = workerData as RecoveryOrder
let sentAt = -Infinity

function reply(message: RecoveryReply): void {
  parentPort?.postMessage(message)
}

function tick(progress: Progress): void {
  if (Atomics.load(order.stop, 0) !== 0) throw cancelled()
  if (performance.now() - sentAt < UPDATE_MILLISECONDS) return
  sentAt = performance.now()
  reply({ progress })
}

const place: RecoveryPlace = { files: nodeFileSystem, clock: systemClock, viewFilter, tick }

const HANDLERS: { readonly [Call in RecoveryCall]: (request: RecoveryRequest<Call>) => Promise<RecoveryAnswer<Call>> } =
  {
    checkDirectory: ({ path }) => checkDirectory(place, resolve(path)),
    salvageDirectory: ({ path, to }) => salvageDirectory(place, resolve(path), resolve(to)),
    snapshotDirectory: ({ path, to }) => snapshotDirectory(place, resolve(path), resolve(to)),
    restoreSnapshot: ({ snapshot, path, replace }) => restoreSnapshot(place, resolve(snapshot), resolve(path), replace),
  }

function perform<Call extends RecoveryCall>({ call, request }: RecoveryOrder<Call>): Promise<RecoveryAnswer<Call>> {
  return HANDLERS[call](request)
}

perform(order).then(
  (value) => reply({ outcome: { value } }),
  (error: unknown) => reply({ outcome: { error: toErrorData(error) } }),
)
