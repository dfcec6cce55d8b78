import { SibylError } from '../errors'
import { Cursor } from './cursor'
import { parseAnyStatement } from './parse-statement'
import { START_OF_TEXT } from './position'
import { unquote, type Lexeme } from './scanner'

/** A lexeme that the parser has passed. */
export interface Step {
  /** A keyword in lowercase, or a symbol. Empty for a name or a constant. */
  readonly key: string
  /** For a name, what the parser took it for, in the words of a syntax error: "a table name". */
  readonly role?: string
  /** A name or a string without its quotes, or else the text itself. */
  readonly text: string
}

/** What the parser would take after the start of a statement. It is all empty if that start has a syntax error. */
export interface Expectation {
  readonly steps: readonly Step[]
  /** Keywords in lowercase, and symbols. */
  readonly keys: ReadonlySet<string>
  /** Words that the parser only looks for: to refuse them, as synonyms, or to decide by what follows them. */
  readonly watched: ReadonlySet<string>
  /** All else, in the words of a syntax error: "a column name", "a value". */
  readonly roles: ReadonlySet<string>
  /** Whether the statement may end here. */
  readonly whole: boolean
}

/** The parser looks ahead in places, so it is shown a stray character, a name, a call and two names in turn. */
const PROBES: readonly string[] = ['#', 'x', 'x (', 'x x']

/** Notes what the parser passes before `place`, and what it tries there. */
class ProbeCursor extends Cursor {
  readonly steps: Step[] = []
  private role: string | undefined = undefined

  constructor(
    private readonly probed: string,
    private readonly place: number,
    private readonly noted: Record<'keys' | 'watched' | 'roles', Set<string>>,
  ) {
    super(probed, START_OF_TEXT)
  }

  get arrived(): boolean {
    return this.current.start === this.place
  }

  override advance(): Lexeme {
    const passed = super.advance()
    const { role } = this
    this.role = undefined
    if (passed.start >= this.place) return passed
    const quoted = passed.kind === 'string' || passed.kind === 'quoted-name'
    const text = quoted ? unquote(this.probed, passed) : passed.key || this.source(passed)
    this.steps.push({ key: role === undefined ? passed.key : '', role, text })
    return passed
  }

  override at(key: string): boolean {
    if (this.arrived) this.noted.watched.add(key)
    return super.at(key)
  }

  override accept(key: string): boolean {
    if (this.arrived) this.noted.keys.add(key)
    return super.accept(key)
  }

  override name(what: string): string {
    if (this.arrived) this.noted.roles.add(what)
    this.role = what
    return super.name(what)
  }

  override unexpected(what?: string, hint?: string): SibylError {
    if (this.arrived && what !== undefined) this.noted.roles.add(what)
    return super.unexpected(what, hint)
  }
}

/** Asks the parser itself what may follow `start`, which must not end inside a string or a comment. Never throws. */
export function expectationAfter(start: string): Expectation {
  const noted = { keys: new Set<string>(), watched: new Set<string>(), roles: new Set<string>() }
  let steps: readonly Step[] = []
  let whole = false
  for (const probe of PROBES) {
    const cursor = new ProbeCursor(`${start}\n${probe}`, start.length + 1, noted)
    try {
      parseAnyStatement(cursor)
      whole ||= cursor.arrived
    } catch (error) {
      if (!(error instanceof SibylError)) throw error
    }
    if (cursor.current.start > start.length && steps.length === 0) steps = cursor.steps
  }
  return { steps, whole, ...noted }
}
