import { setImmediate } from 'node:timers/promises'
import { scanPastComments } from '../../src-engine/cql'
import { cancelled } from '../../src-engine/errors'
import { spellPlan } from '../../src-engine/plan/show'
import type { ScriptStep, Session, SpelledOptions } from '../../src-engine/query'
import { COPY_LINES, createFormatter, forTerminal, type FormatName } from './formats'
import { writeOut } from './output'
import { StatusLine, type Terminal } from './status-line'

const PAGE_ROWS = 1000

export interface Pager {
  /** Prints the text in as many parts as it likes. Gives false if the reader wants no more of the result. */
  show(text: string, print: (text: string) => Promise<void>): Promise<boolean>
}

/** How the `table` format shows rows. */
export interface TableView {
  readonly expanded?: boolean
  readonly pager?: Pager
}

/** Runs scripts, with their rows on one stream and all else on another. A page is read when the last has been taken. */
export class ScriptRunner {
  private readonly status: StatusLine
  /** Once the reader has gone, as `head` does, statements still run but their rows are not printed. */
  private readerGone: boolean = false

  constructor(
    readonly session: Session,
    private readonly format: FormatName,
    private readonly output: Terminal,
    messages: Terminal,
  ) {
    this.status = new StatusLine(messages)
  }

  /** Rejects at the first statement that fails. */
  async run(script: string, signal: AbortSignal, view: TableView = {}): Promise<void> {
    const options: SpelledOptions = {
      spelling: this.format === 'json' ? 'json' : 'text',
      pageSize: PAGE_ROWS,
      signal,
      onProgress: this.status.progress.bind(this.status),
    }
    try {
      for await (const step of this.session.script(script, options)) await this.report(step, options, view)
    } finally {
      this.status.clear()
    }
  }

  private async report({ cql, keyspace, result }: ScriptStep, options: SpelledOptions, view: TableView): Promise<void> {
    const said = new Set<string>()
    const warn = (warning: string): void => {
      if (!said.has(warning)) this.status.say(`Warning: ${warning}`)
      said.add(warning)
    }
    if (result.plan && this.format === 'table') return this.print(spellPlan(result.plan, 'text'))
    for (const warning of result.warnings) warn(warning)
    if (result.summary !== undefined) this.status.say(result.summary)
    if (result.columns.length === 0) return
    const isCopy = this.format !== 'json' && scanPastComments(cql, 0).key === 'copy'
    const formatter = isCopy ? COPY_LINES : createFormatter(this.format, result.columns, view.expanded)
    const pager = this.format === 'table' ? view.pager : undefined
    for (let page = result; !this.readerGone;) {
      const { rows, pagingState } = page
      const exact = formatter.page(rows, pagingState === undefined)
      const text = this.output.isTTY ? forTerminal(exact) : exact
      if (!pager) await this.print(text)
      else if (!(await pager.show(text, (part) => this.print(part)))) {
        if (options.signal?.aborted) throw cancelled()
        return this.status.say('(more rows follow)')
      }
      if (pagingState === undefined || this.readerGone) break
      // Writing to a file or a terminal never turns the event loop, which is where Ctrl-C arrives.
      await setImmediate()
      if (options.signal?.aborted) throw cancelled()
      page = await this.session.executeSpelled(cql, [], { ...options, keyspace, pagingState })
      for (const warning of page.warnings) warn(warning)
    }
    if (formatter.warning !== undefined) warn(formatter.warning)
  }

  private async print(text: string): Promise<void> {
    this.status.clear()
    this.readerGone ||= !(await writeOut(this.output, text))
  }
}
