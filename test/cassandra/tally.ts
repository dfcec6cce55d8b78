import { NEAREST } from './generator/queries'
import { isOpen, isQuery, type JudgedStep } from './replay'
import { recalled, sameText } from './verdict'

export const ALL = 'all statements'

function percent(share: number) {
  return `${(100 * share).toFixed(1)}%`
}

class Counts {
  statements = 0
  accepted = 0
  /** Queries that both accepted, and those of them with rows. */
  answered = 0
  fruitful = 0
  excused = 0
  open = 0
}

/** What a run exercised, and how often the engines agreed. */
export class Tally {
  readonly features = new Map<string, Counts>()
  readonly excuses: Record<string, number> = {}
  readonly neighbours = { cassandra: 0, sibyl: 0, ofCassandra: 0, ofSibyl: 0 }
  readonly errors = { compared: 0, sameText: 0 }

  of(feature: string) {
    const counts = this.features.get(feature) ?? new Counts()
    this.features.set(feature, counts)
    return counts
  }

  add(step: JudgedStep) {
    const { statement, cassandra, sibyl, excuse } = step
    const accepted = cassandra.code === 'ok' && sibyl.code === 'ok'
    for (const feature of new Set([ALL, ...statement.features])) {
      const counts = this.of(feature)
      counts.statements += 1
      counts.accepted += Number(accepted)
      counts.answered += Number(accepted && isQuery(statement))
      counts.fruitful += Number(accepted && isQuery(statement) && cassandra.rows.length > 0)
      counts.excused += Number(excuse !== undefined)
      counts.open += Number(isOpen(step))
    }
    if (excuse) this.excuses[excuse] = (this.excuses[excuse] ?? 0) + 1
    if (accepted && statement.features.includes(NEAREST)) {
      this.neighbours.cassandra += cassandra.rows.length
      this.neighbours.sibyl += sibyl.rows.length
      this.neighbours.ofCassandra += recalled(cassandra, sibyl)
      this.neighbours.ofSibyl += recalled(sibyl, cassandra)
    }
    if (cassandra.code === sibyl.code && !['ok', 'syntax'].includes(sibyl.code)) {
      this.errors.compared += 1
      this.errors.sameText += Number(sameText(step))
    }
  }

  print() {
    const rows = [...this.features].sort(([, a], [, b]) => b.statements - a.statements)
    const shares = ({ statements, accepted, answered, fruitful, excused, open }: Counts) => ({
      statements,
      accepted: percent(accepted / statements),
      'with rows': answered > 0 ? percent(fruitful / answered) : '',
      excused,
      differing: open,
    })
    console.table(Object.fromEntries(rows.map(([feature, counts]) => [feature, shares(counts)])))
    console.table(this.excuses)
    const { neighbours, errors } = this
    console.log(`Sibyl found ${neighbours.ofCassandra} of Cassandra's ${neighbours.cassandra} nearest neighbours.`)
    console.log(`Cassandra found ${neighbours.ofSibyl} of Sibyl's ${neighbours.sibyl}.`)
    console.log(`${errors.sameText} of ${errors.compared} errors, other than of syntax, start with Cassandra's text.`)
  }
}
