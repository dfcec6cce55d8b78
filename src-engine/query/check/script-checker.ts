import { isSchemaStatement, parseStatement, scanPastComments } from '../../cql'
import type { ParsedStatement, Statement } from '../../cql'
import { SibylError } from '../../errors'
import { Pacer, throwIfCancelled } from '../../store'
import type { Store } from '../../store'
import { SelectPlan } from '../select/select-plan'
import { FilteringVerdict } from './filtering'
import { typedMarkers } from './markers'
import type { CheckReport, CheckRequest, Problem, StatementToCheck, TypedMarker } from './model'
import { faultyValue, mentionedPlace } from './places'
import { attempt, Rehearsal } from './rehearsal'
import type { Outcome, Setting } from './rehearsal'
import { similar } from './similar'
import { StatementText } from './statement-text'
import { didYouMean, unknownName, unknownNameProblem } from './unknown-names'

/** The words that IF NOT EXISTS follows in a CREATE or an ALTER. */
const BEFORE_IF_NOT_EXISTS: readonly string[] = ['keyspace', 'table', 'columnfamily', 'type', 'view', 'index']
const READ_PAST_FAULT = 200_000

function syntaxProblem({ message, position }: SibylError, text: StatementText): Problem {
  const word = text.wordAt(position?.offset ?? 0)
  const expected = /, expected (.*)/s.exec(message)?.[1].match(/\b[A-Z]{2,}\b/g) ?? []
  const isSlip = word.kind === 'name' && word.from === position?.offset
  return didYouMean(message, [word], isSlip ? similar(word.value, expected, String) : [])
}

function withIfNotExists(statement: Statement): Statement | undefined {
  if (!isSchemaStatement(statement)) return undefined
  if ('ifNotExists' in statement) return { ...statement, ifNotExists: true }
  if (!('change' in statement) || statement.change.kind !== 'add') return undefined
  return { ...statement, change: { ...statement.change, ifNotExists: true } } as Statement
}

/** Checks statements in order, each in the setting that those before it would leave. */
class ScriptChecker {
  readonly problems: Problem[] = []
  readonly markers: TypedMarker[] = []
  private readonly rehearsal: Rehearsal
  private readonly start: Setting
  private setting: Setting
  /** The names in each CREATE that fails. What follows from their absence is not reported again. */
  private readonly unmade: Set<string> = new Set()

  constructor(store: Store, keyspace: string | undefined) {
    this.rehearsal = new Rehearsal(store)
    this.setting = this.start = { schema: store.schema, keyspace }
  }

  check(source: StatementToCheck): void {
    const first = scanPastComments(source.text, 0)
    if (first.kind === 'end') return
    const parsed = attempt(() => parseStatement(source.text, source.position))
    // A statement that is refused for its size has too many words to list.
    const faultAt = parsed instanceof SibylError ? (parsed.position?.offset ?? 0) - source.position.offset : Infinity
    const listed = { ...source, text: source.text.slice(0, Math.max(first.start, faultAt) + READ_PAST_FAULT) }
    let read: StatementText | undefined
    const text = (): StatementText => (read ??= new StatementText(listed))
    const outcome = parsed instanceof SibylError ? parsed : attempt(() => this.rehearsal.run(parsed, this.setting))
    if (!source.quiet && parsed instanceof SibylError) this.problems.push(syntaxProblem(parsed, text()))
    else if (!source.quiet && !(parsed instanceof SibylError)) {
      const found =
        outcome instanceof SibylError ? this.refusal(outcome, parsed, text()) : this.notes(outcome, parsed, text)
      this.problems.push(...found)
      if (parsed.markers.length > 0) for (const marker of typedMarkers(parsed, text())) this.markers.push(marker)
    }
    if (!(outcome instanceof SibylError)) this.setting = outcome.after
    else if (/^create\s+(?!index|custom)/i.test(source.text) && outcome.code !== 'already-exists')
      for (const name of text().openingNames) this.unmade.add(name)
  }

  private notes({ warnings, plan }: Outcome, { statement }: ParsedStatement, text: () => StatementText): Problem[] {
    const notes = warnings.map((message): Problem => ({
      ...mentionedPlace(message, text()),
      severity: 'warning',
      message,
      fixes: [],
    }))
    if (statement.kind !== 'select' || !statement.allowFiltering || !(plan instanceof SelectPlan)) return notes
    return [...notes, new FilteringVerdict(this.rehearsal, statement, text(), this.setting).ofPermission(plan)]
  }

  private refusal(error: SibylError, parsed: ParsedStatement, text: StatementText): Problem[] {
    const { statement } = parsed
    const repeated = this.repetition(error, statement, text)
    if (repeated) return [repeated]
    const unknown = unknownName(error.message, statement)
    if (unknown && unknown.kind !== 'column' && this.unmade.has(unknown.name)) return []
    const problem =
      (unknown && unknownNameProblem(error.message, unknown, statement, text, this.setting)) ??
      this.placed(error, statement, text)
    if (!this.runsAlone(parsed)) return [problem]
    const message = `It runs alone, but not after the statements above it. ${problem.message}`
    return [{ ...problem, severity: 'warning', message }]
  }

  private placed(error: SibylError, statement: Statement, text: StatementText): Problem {
    const { rehearsal, setting } = this
    const { message } = error
    const query = statement.kind === 'explain' ? statement.statement : statement
    const verdict = query.kind === 'select' ? new FilteringVerdict(rehearsal, query, text, setting) : undefined
    const known = verdict?.ofPattern(error) ?? verdict?.ofRefusal(error)
    if (known) return known
    const value = isSchemaStatement(statement) ? undefined : faultyValue(rehearsal, text, setting)
    return { ...(value ?? mentionedPlace(message, text)), severity: 'error', message, fixes: [] }
  }

  /** A script that has been run still holds its CREATE statements, which are then no mistake. */
  private repetition({ message }: SibylError, statement: Statement, text: StatementText): Problem | undefined {
    const lenient = withIfNotExists(statement)
    const passes = (setting: Setting, one: Statement): boolean =>
      !(attempt(() => this.rehearsal.compile(one, setting)) instanceof SibylError)
    if (!lenient || !passes(this.setting, lenient)) return undefined
    const before = text.words.find(({ key }) =>
      'change' in statement ? key === 'add' : BEFORE_IF_NOT_EXISTS.includes(key),
    )
    const stored = { ...this.setting, schema: this.start.schema }
    const isStored = !passes(stored, statement) && passes(stored, lenient)
    const edits = before ? [{ from: before.to, to: before.to, insert: ' IF NOT EXISTS' }] : []
    return {
      ...text.head,
      severity: isStored ? 'info' : 'error',
      message: isStored ? `This is done already, and would fail if run again: ${message}` : message,
      fixes: [{ kind: 'edit', label: 'Add IF NOT EXISTS', edits }],
    }
  }

  /** A console is often a scratch pad, whose statements are run one at a time and not from the top. */
  private runsAlone(parsed: ParsedStatement): boolean {
    return this.setting !== this.start && !(attempt(() => this.rehearsal.run(parsed, this.start)) instanceof SibylError)
  }
}

/** What running the statements would refuse or warn of. Nothing is run, and no row is read. */
export async function checkScript(
  store: Store,
  { keyspace, statements }: CheckRequest,
  signal?: AbortSignal,
): Promise<CheckReport> {
  const checker = new ScriptChecker(store, keyspace)
  const pacer = new Pacer(() => throwIfCancelled(signal))
  for (const statement of statements) {
    if (pacer.due) await pacer.pause()
    checker.check(statement)
  }
  return { problems: checker.problems, markers: checker.markers }
}
