import { ref, shallowReactive, watch, type Ref } from 'vue'
import type { ConnectionState, SavedTab } from '../../src-main/workbench/api'
import { plain, Task, type Running } from '../common'
import type { Screen, Subject } from './subject'

/** One tab of the window. Its fields are reactive, one level deep, and all but `running` survive a restart. */
export class Tab<Shown extends Subject = Subject> {
  /** What closing would discard, as a sentence. While it is set, closing asks first. */
  unsaved: string | undefined = undefined
  /** The screen's own, as plain data. It is replaced, never changed. */
  state: unknown = undefined
  /** Shown in the status bar, and cancelled when the tab closes. */
  running: readonly Running[] = []

  private constructor(
    readonly id: string,
    public title: string,
    public subject: Shown,
  ) {}

  static of({ id, title, subject, state, unsaved }: SavedTab): Tab {
    return shallowReactive(Object.assign(new Tab(id, title, subject as Subject), { state, unsaved }))
  }

  /** Counts `work` as running until the function that this returns is called. */
  track(work: Running): () => void {
    this.running = [...this.running, work]
    return () => (this.running = this.running.filter((other: Running) => other !== work))
  }

  perform<T>(steps: (task: Task) => Promise<T>): Promise<T> {
    const task = Task.start()
    const untrack = this.track(task)
    return steps(task).finally(untrack)
  }

  cancel(): void {
    for (const work of this.running) work.cancel()
  }
}

export type TabOf<Name extends Screen> = Tab<Extract<Subject, { screen: Name }>>

/** What every screen is given. `connection.schema` follows each change. */
export interface ScreenProps<Name extends Screen> {
  tab: TabOf<Name>
  connection: ConnectionState
}

/** A screen's form, deeply reactive, which is kept with its tab. It must be data that JSON can carry. */
export function useSavedState<State extends object>(tab: Tab, initial: () => State): Ref<State> {
  const state = ref(plain(tab.state as State | undefined) ?? initial()) as Ref<State>
  watch(state, () => (tab.state = plain(state.value)), { deep: true })
  return state
}
