import { tagsOf, without, type Statement } from './generator/statement'
import { isQuery } from './replay'

/** Each try makes a keyspace and a table in Cassandra, which takes a good part of a second. */
const MOST_TRIES = 90

function isSchema({ features }: Statement) {
  return features[0].startsWith('CREATE')
}

/** A shorter script whose last statement still `differs`. */
export async function shrink(whole: Statement[], differs: (script: Statement[]) => Promise<boolean>) {
  let [script, tries] = [whole, 0]
  const keep = async (candidate: Statement[]) => {
    if (tries++ >= MOST_TRIES || !(await differs(candidate))) return false
    script = candidate
    return true
  }
  const keepOnly = (wanted: (each: Statement) => boolean) => {
    const candidate = script.filter((each, at) => at === script.length - 1 || wanted(each))
    return candidate.length < script.length && keep(candidate)
  }
  const dropRuns = async () => {
    const isFixed = ({ features }: Statement) => features[0] === 'CREATE TABLE' || features[0] === 'CREATE TYPE'
    const loose = () => script.slice(0, -1).filter((each) => !isFixed(each))
    for (let size = loose().length; size > 1 || size === loose().length;) {
      size = Math.ceil(Math.min(size, loose().length) / 2)
      const candidates = loose()
      for (let end = candidates.length; end > 0; end -= size) {
        const run = candidates.slice(Math.max(0, end - size), end)
        await keepOnly((each) => !run.includes(each))
      }
      if (size <= 1) return
    }
  }
  const dropParts = async (at: number) => {
    for (const tag of tagsOf(script[at])) await keep(script.with(at, without(script[at], tag)))
  }

  if (!(await keepOnly(isSchema))) await keepOnly((each) => !isQuery(each))
  await keepOnly(({ features }) => !['FLUSH', 'COMPACT', 'SLEEP'].includes(features[0]))
  await dropRuns()
  if (script[script.length - 1].pageSize)
    await keep(script.with(-1, { ...script[script.length - 1], pageSize: undefined }))
  await dropParts(script.length - 1)
  const table = script.find(({ features }) => features[0] === 'CREATE TABLE')
  for (const tag of table ? tagsOf(table) : []) await keep(script.map((each) => without(each, tag)))
  for (const type of script.filter(({ features }) => features[0] === 'CREATE TYPE').reverse()) {
    await keepOnly((each) => each !== type)
  }
  for (let at = 0; at < script.length - 1; at += 1) if (!isSchema(script[at])) await dropParts(at)
  return script
}
