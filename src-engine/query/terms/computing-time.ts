import { invalid } from '../../errors'

/** Nothing else runs on the thread meanwhile, and no cancel is seen. */
const LONGEST_MILLISECONDS = 10_000
const CALLS_PER_LOOK = 4

let calls = 0
let startedAt: number | undefined
let run: object | undefined

function forget(): void {
  startedAt = run = undefined
}

/** Call it before each function or operator. It throws once one run of a statement has computed too long on end. */
export function checkComputingTime(scope: object): void {
  if (++calls % CALLS_PER_LOOK !== 0) return
  const now = performance.now()
  if (run === undefined) queueMicrotask(forget)
  if (run !== scope) [run, startedAt] = [scope, now]
  if (now - (startedAt ?? now) > LONGEST_MILLISECONDS) {
    throw invalid(
      `A statement's functions and operators may run for at most ${LONGEST_MILLISECONDS / 1000} seconds without a pause`,
    )
  }
}
