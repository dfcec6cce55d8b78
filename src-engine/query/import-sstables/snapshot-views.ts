import { describedIn } from './schemas'
import type { Described } from './schemas'
import { Script } from './script'

/** A snapshot has the statement of a view in the view's own folder. */
export function withViews(described: Described, views: readonly Described[]): Described {
  const { script, table } = described
  const texts = views
    .filter((view) => view.table.keyspace === table.keyspace && view.table.base === table.name)
    .filter((view) => view.script.tables.length === 1 && !script.find(table.keyspace, view.table.name))
    .map((view) => view.script.text)
  if (texts.length === 0) return described
  const whole = new Script(script.path, [script.text, ...texts].join('\n;\n'), table.keyspace)
  return describedIn(whole, whole.find(table.keyspace, table.name))[0]
}
