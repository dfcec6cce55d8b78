import { invalid } from '../../errors'

/** Nothing else runs on the thread meanwhile, and no cancel is seen. */
const LONGEST_MILLISECONDS = 10_000
const CALLS_PER_LOOK = 4

let calls = 0
let startedAt = 0
let lookedAt = 0
/** It is not counted, as the machine may have slept or the process been stopped in it. */
let longestGap = 0
let run: object | undefined

function forget(): void {
  run = undefined
}

/** Call it before each function or operator. It throws once one run of a statement has computed too long on end. */
export function checkComputingTime(scope: object): void {
  if (++calls % CALLS_PER_LOOK !== 0) return
  const now = performance.now()
  if (run === undefined) queueMicrotask(forget)
  if (run !== scope) [run, startedAt, lookedAt, longestGap] = [scope, now, now, 0]
  longestGap = Math.max(longestGap, now - lookedAt)
  lookedAt = now
  if (now - startedAt - longestGap > LONGEST_MILLISECONDS) {
    throw invalid(
      `A statement's functions and operators may run for at most ${LONGEST_MILLISECONDS / 1000} seconds without a pause`,
    )
  }
}
