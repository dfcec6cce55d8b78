import type { History, Step, Write } from './history'

function withoutOne<Item>(items: Item[]) {
  return items.map((_, at) => items.toSpliced(at, 1))
}

function simplerWrites(write: Write): Write[] {
  return [
    ...(write.changes.length > 1 ? withoutOne(write.changes).map((changes) => ({ ...write, changes })) : []),
    ...(['timestamp', 'ttl'] as const)
      .filter((name) => write[name] !== undefined)
      .map((name) => ({ ...write, [name]: undefined })),
  ]
}

function simplerSteps(step: Step): Step[] {
  switch (step.kind) {
    case 'insert':
    case 'update':
    case 'delete':
      return simplerWrites(step)
    case 'batch':
      return [
        ...withoutOne(step.writes),
        ...step.writes.flatMap((write, at) => simplerWrites(write).map((simpler) => step.writes.with(at, simpler))),
      ].map((writes) => ({ ...step, writes }))
    case 'copy':
      return step.rows.length > 1 ? withoutOne(step.rows).map((rows) => ({ ...step, rows })) : []
    case 'query':
      return [
        ...(['interruption', 'pageSize', 'limit', 'reversed'] as const)
          .filter((name) => step[name])
          .map((name) => ({ ...step, [name]: undefined })),
        ...withoutOne(step.where).map((where) => ({ ...step, where })),
      ]
    default:
      return []
  }
}

/** A history that still fails, from which no one step, and no one part of a step, can be taken. */
export async function shrink({ table, steps }: History, fails: (history: History) => Promise<boolean>) {
  const keep = async (candidate: Step[]) => {
    if (!(await fails({ table, steps: candidate }))) return false
    steps = candidate
    return true
  }
  const simplify = async (at: number) => {
    for (const simpler of simplerSteps(steps[at])) if (await keep(steps.with(at, simpler))) return true
    return false
  }
  for (let before; before !== steps;) {
    before = steps
    for (let size = steps.length >> 1; size > 0; size >>= 1) {
      for (let end = steps.length; end > 0; end -= size)
        await keep(steps.toSpliced(Math.max(0, end - size), Math.min(size, end)))
    }
    for (let at = 0; at < steps.length;) if (!(await simplify(at))) at += 1
  }
  return { table, steps }
}
