import { onScopeDispose, shallowReactive, watch } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { EngineAnswer, EngineCall, EngineRequest } from '../../src-engine/query/calls/api'
import type { Task } from '../common'
import { useWork, type Tab } from '../workspace'

/** How long typing must rest before the engine is asked. */
const REST_MILLISECONDS = 120

export interface Answer<Value> {
  /** While `pending`, that of the request before. */
  value: Value | undefined
  error: string | undefined
  pending: boolean
  readonly task: Task | undefined
  again(): void
}

/**
 * The engine's answer to a request that changes. A new request, or leaving the screen, cancels the call that is running.
 * With an `activity`, the call shows in the status bar.
 */
export function useAnswer<Call extends EngineCall>(
  tab: Tab,
  call: Call,
  request: () => EngineRequest<Call> | undefined,
  activity?: string,
): Answer<EngineAnswer<Call>> {
  const work = useWork(tab)
  const answer: Answer<EngineAnswer<Call>> = shallowReactive({
    value: undefined,
    error: undefined,
    pending: false,
    get task() {
      return work.task.value
    },
    again: () => start(0),
  })
  let timer: ReturnType<typeof setTimeout> | undefined

  function failure(error: unknown): { value: undefined; error: string } {
    const { code, message } = toErrorData(error)
    return { value: undefined, error: code === 'cancelled' ? 'Cancelled.' : message }
  }

  async function send(asked: EngineRequest<Call>): Promise<void> {
    const outcome = await work.run(
      (task) => task.ask(call, asked, activity).then((value) => ({ value, error: undefined }), failure),
      activity === undefined,
    )
    if (outcome) Object.assign(answer, outcome, { pending: false })
  }

  function start(delay: number): void {
    clearTimeout(timer)
    work.stop()
    const asked = request()
    answer.pending = asked !== undefined
    if (asked) timer = setTimeout(() => void send(asked), delay)
    else answer.value = answer.error = undefined
  }

  watch(
    () => JSON.stringify(request()),
    (_, before) => start(before === undefined ? 0 : REST_MILLISECONDS),
    { immediate: true },
  )
  onScopeDispose(() => clearTimeout(timer))
  return answer
}
