import { computed, onScopeDispose, shallowRef, watch, watchEffect, type ComputedRef, type Ref } from 'vue'
import { cancelled, toErrorData } from '../../src-engine/errors'
import type { ImportPlan } from '../../src-engine/query/calls/import-api'
import type { Schema } from '../../src-engine/schema'
import { droppedFilePath, Task } from '../common'
import { titleOf, useSavedState, type TabOf } from '../workspace'
import { destinationProblem, firstDestination, fitted, newForm, requestOf, type ImportForm } from './import-form'
import { reportOf, type ImportReport } from './import-report'

const TYPING_MILLISECONDS = 150

export interface Importer {
  readonly form: Ref<ImportForm>
  readonly fileName: ComputedRef<string | undefined>
  /** Of the last import, until the user goes back to the form. */
  readonly report: Ref<ImportReport | undefined>
  /** The latest, which stays while the next is made. */
  readonly plan: Ref<ImportPlan | undefined>
  /** Whether `plan` or `failure` answers the form as it now is. */
  readonly current: ComputedRef<boolean>
  readonly problems: ComputedRef<string[]>
  /** Whether `plan` is the whole file's and has nothing to settle, so that it is what `run` will do. */
  readonly ready: ComputedRef<boolean>
  readonly failure: Ref<{ readonly message: string; readonly cancelled: boolean } | undefined>
  /** The reading of the whole file, which goes on while the form is edited. */
  readonly survey: Ref<Task | undefined>
  /** An upload or an import, which holds the form. */
  readonly work: Ref<Task | undefined>
  open(path: string | undefined): void
  drop(file: File): Promise<void>
  /** Reads the file again, as after a cancel or a change on disk. */
  reread(): void
  run(): Promise<void>
}

/** One import tab's state. Each change of the form is previewed, and each way of reading the file is surveyed once. */
export function useImport(tab: TabOf<'import'>, schema: () => Schema): Importer {
  const saved = useSavedState<{ form: ImportForm; report?: ImportReport }>(tab, () => {
    const { keyspace, table, path } = tab.subject
    return { form: newForm(firstDestination(schema(), keyspace, table), path) }
  })
  const form = computed({ get: () => saved.value.form, set: (value) => (saved.value.form = value) })
  const report = computed({ get: () => saved.value.report, set: (value) => (saved.value.report = value) })
  const plan = shallowRef<ImportPlan>()
  const failure: Importer['failure'] = shallowRef()
  const survey = shallowRef<Task>()
  const work = shallowRef<Task>()

  const fileName = computed(() => form.value.path?.split(/[/\\]/).at(-1))
  const asked = computed(() => JSON.stringify(requestOf(form.value)))
  const reading = computed(() => JSON.stringify([form.value.path, form.value.options]))
  const answered = shallowRef<string>()
  const planned = shallowRef<string>()
  const current = computed(() => answered.value === asked.value)
  const problems = computed(() => {
    const mismatch = plan.value && current.value && destinationProblem(form.value.destination, plan.value)
    return mismatch ? [mismatch] : [...(plan.value?.problems ?? [])]
  })
  const ready = computed(() => {
    const open = problems.value.length + (plan.value?.questions.length ?? 0)
    return planned.value === asked.value && plan.value?.complete === true && open === 0 && !work.value
  })

  let previewing: Task | undefined
  /** The request of the last survey, which may end short of the file's end and must then not be repeated. */
  let surveyed: string | undefined
  /** Set by a survey that was cancelled or failed, so that typing a name does not start it again. */
  let halted = false
  let timer: ReturnType<typeof setTimeout> | undefined

  function fail(error: unknown, whenCancelled: string): void {
    const { code, message } = toErrorData(error)
    failure.value = { message: code === 'cancelled' ? whenCancelled : message, cancelled: code === 'cancelled' }
  }

  function adopt(answer: ImportPlan, question: string): void {
    plan.value = answer
    planned.value = answered.value = question
    form.value = fitted(form.value, answer)
  }

  async function preview(): Promise<void> {
    clearTimeout(timer)
    previewing?.cancel()
    const [request, question] = [requestOf(form.value), asked.value]
    if (!request || report.value?.imported) return
    const task = (previewing = Task.start())
    try {
      const answer = await task.ask('previewImport', request)
      if (task.cancelling || question !== asked.value) return
      adopt(answer, question)
      if (!answer.complete && surveyed !== question && !survey.value && !halted) void surveyFile()
    } catch (error) {
      if (task.cancelling || question !== asked.value) return
      planned.value = undefined
      answered.value = question
      fail(error, 'The preview was cancelled.')
    } finally {
      if (previewing === task) previewing = undefined
    }
  }

  function surveyFile(): Promise<void> {
    surveyed = asked.value
    return tab.perform(async (task) => {
      const [request, question] = [requestOf(form.value), asked.value]
      survey.value = task
      try {
        const answer = request && (await task.ask('surveyImport', request, 'Reading the whole file…'))
        if (survey.value !== task) return
        survey.value = undefined
        if (answer && question === asked.value && !previewing) return adopt(answer, question)
        surveyed = undefined
        await preview()
      } catch (error) {
        if (survey.value !== task) return
        survey.value = undefined
        halted = true
        fail(error, 'The file was not read to its end. Read it again to import it.')
      }
    })
  }

  function dropSurvey(): void {
    survey.value?.cancel()
    survey.value = surveyed = undefined
    halted = false
  }

  function reread(): void {
    failure.value = undefined
    dropSurvey()
    void preview()
  }

  function open(path: string | undefined): void {
    const { destination } = form.value
    const made = destination.newTable && report.value?.imported
    form.value = newForm(made ? firstDestination(schema(), destination.keyspace) : destination, path)
    report.value = plan.value = planned.value = answered.value = undefined
    reread()
  }

  async function hold(whenCancelled: string, steps: (task: Task) => Promise<void>): Promise<void> {
    if (work.value) return
    failure.value = undefined
    await tab.perform((task) => steps((work.value = task))).catch((error: unknown) => fail(error, whenCancelled))
    work.value = undefined
  }

  function drop(file: File): Promise<void> {
    return hold('The file was not taken.', async (task) => {
      const path = await droppedFilePath(file, (fraction) => {
        if (task.cancelling) throw cancelled()
        task.progress = { activity: `Receiving ${file.name}`, fraction }
      })
      open(path)
    })
  }

  function run(): Promise<void> {
    return hold('The import was cancelled, and nothing has changed.', async (task) => {
      const [request, question] = [requestOf(form.value), asked.value]
      if (!request) return
      report.value = undefined
      const outcome = await task.ask('importFile', { ...request, table: plan.value?.table }, 'Importing…')
      if (outcome.imported || outcome.rejectedCount > 0) {
        report.value = reportOf(outcome, performance.now() - task.startedAt)
      }
      if (!outcome.imported) adopt(outcome.plan, question)
    })
  }

  watchEffect(() => (tab.title = fileName.value === undefined ? titleOf(tab.subject) : `Import ${fileName.value}`))
  watch(reading, dropSurvey, { flush: 'sync' })
  watch(asked, () => {
    if (!work.value && !halted) failure.value = undefined
    clearTimeout(timer)
    timer = setTimeout(preview, TYPING_MILLISECONDS)
  })
  // An import's own table must not be taken for one that is in its way.
  watch([schema, work], () => work.value || void preview())
  onScopeDispose(() => clearTimeout(timer))
  void preview()

  return { form, fileName, report, plan, current, problems, ready, failure, survey, work, open, drop, reread, run }
}
