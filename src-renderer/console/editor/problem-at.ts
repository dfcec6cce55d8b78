import type { Problem, Span } from '../../../src-engine/query/calls/check-api'

const RANKS: Readonly<Record<Problem['severity'], number>> = { error: 0, warning: 1, info: 2 }

/** The problem under the cursor, or else the gravest of the cursor's statement. */
export function problemAt(
  problems: readonly Problem[],
  cursor: number,
  statement: Span | undefined,
): Problem | undefined {
  const touching = ({ from, to }: Span): Problem[] =>
    problems.filter((one: Problem) => one.from <= to && one.to >= from)
  const under = touching({ from: cursor, to: cursor })
  const near = under.length > 0 || !statement ? under : touching({ from: statement.from + 1, to: statement.to - 1 })
  return near.sort((a: Problem, b: Problem) => RANKS[a.severity] - RANKS[b.severity]).at(0)
}

/** The problem that starts next after the cursor, or last before it. The search goes round the end of the text. */
export function neighbourOf(problems: readonly Problem[], cursor: number, forward: boolean): Problem | undefined {
  return forward
    ? (problems.find(({ from }: Problem) => from > cursor) ?? problems.at(0))
    : (problems.findLast(({ from }: Problem) => from < cursor) ?? problems.at(-1))
}
