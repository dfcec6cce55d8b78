import { invalid } from '../errors'
import type {
  BindValues,
  ExecuteOptions,
  Result,
  ScriptOptions,
  ScriptStep,
  Session,
  SpelledOptions,
  SpelledRow,
} from './api'
import type { Executor, SessionState } from './executor'
import type { Prepared } from './prepare'
import { runScript } from './run-script'
import { asObjects, SPELLINGS } from './select/row-shape'
import type { RowShape } from './select/row-shape'

const CURSOR_PAGE_SIZE = 5000
const NO_VALUES: BindValues = []
const NO_OPTIONS: ExecuteOptions = {}

export class LocalSession implements Session {
  private readonly state: SessionState = { keyspace: undefined }

  constructor(protected readonly executor: Executor) {}

  get keyspace(): string | undefined {
    return this.state.keyspace
  }

  execute(cql: string, values: BindValues = NO_VALUES, options: ExecuteOptions = NO_OPTIONS): Promise<Result> {
    return this.run(cql, values, asObjects, options)
  }

  executeSpelled(cql: string, values: BindValues, options: SpelledOptions): Promise<Result<SpelledRow>> {
    return this.run(cql, values, SPELLINGS[options.spelling], options)
  }

  async *cursor(
    cql: string,
    values: BindValues = NO_VALUES,
    options: ExecuteOptions = NO_OPTIONS,
  ): AsyncGenerator<Result, void> {
    const fixed = {
      ...options,
      pageSize: options.pageSize ?? CURSOR_PAGE_SIZE,
      keyspace: options.keyspace ?? this.keyspace,
    }
    let { pagingState } = options
    do {
      const page = await this.execute(cql, values, { ...fixed, pagingState })
      pagingState = page.pagingState
      yield page
    } while (pagingState !== undefined)
  }

  script(text: string, options: ScriptOptions = NO_OPTIONS): AsyncGenerator<ScriptStep, void> {
    return runScript(this.executor, this.state, text, options)
  }

  private run<Row>(
    cql: string,
    values: BindValues,
    shape: RowShape<Row>,
    options: ExecuteOptions,
  ): Promise<Result<Row>> {
    const { executor, state } = this
    const prepared = (): Prepared => {
      if (typeof cql !== 'string') throw invalid('A statement must be a string')
      return executor.statements.get(cql, options.keyspace ?? state.keyspace)
    }
    return executor.run(prepared, values, shape, state, options)
  }
}
