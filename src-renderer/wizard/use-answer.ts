import { onScopeDispose, shallowReactive, watch } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { EngineAnswer, EngineCall, EngineRequest } from '../../src-engine/query/calls/api'
import { Task } from '../common'
import type { Tab } from '../workspace'

/** How long typing must rest before the engine is asked. */
const REST_MILLISECONDS = 120

export interface Answer<Value> {
  /** While `pending`, that of the request before. */
  value: Value | undefined
  error: string | undefined
  pending: boolean
  task: Task | undefined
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
  const answer: Answer<EngineAnswer<Call>> = shallowReactive({
    value: undefined,
    error: undefined,
    pending: false,
    task: undefined,
    again: () => start(0),
  })
  let timer: ReturnType<typeof setTimeout> | undefined

  function stop(): void {
    clearTimeout(timer)
    answer.task?.cancel()
    answer.task = undefined
  }

  async function send(asked: EngineRequest<Call>): Promise<void> {
    const task = (answer.task = Task.start())
    const untrack = activity ? tab.track(task) : undefined
    const outcome = await task.ask(call, asked, activity).then(
      (value) => ({ value, error: undefined }),
      (error: unknown) => {
        const { code, message } = toErrorData(error)
        return { value: undefined, error: code === 'cancelled' ? 'Cancelled.' : message }
      },
    )
    untrack?.()
    if (answer.task === task) Object.assign(answer, outcome, { pending: false, task: undefined })
  }

  function start(delay: number): void {
    stop()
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
  onScopeDispose(stop)
  return answer
}
