import { tagsOf, without, type Statement } from './generator/statement'
import { isQuery } from './replay'

/** Each try makes a keyspace and a table in Cassandra, which takes a good part of a second. */
const MOST_TRIES = 150

function isA(...kinds: string[]) {
  return ({ features }: Statement) => kinds.some((kind) => features[0].startsWith(kind))
}

/** Offers all the items for dropping, and where that fails, each half in the same way. */
async function dropMost<Item>(items: Item[], drop: (items: Item[]) => Promise<boolean>) {
  if (items.length === 0 || (await drop(items)) || items.length === 1) return
  await dropMost(items.slice(items.length >> 1), drop)
  await dropMost(items.slice(0, items.length >> 1), drop)
}

/** A shorter script whose last statement still `differs`. */
export async function shrink(whole: Statement[], differs: (script: Statement[]) => Promise<boolean>) {
  let [script, tries] = [whole, 0]
  const keep = async (candidate: Statement[]) => {
    if (tries++ >= MOST_TRIES || !(await differs(candidate))) return false
    script = candidate
    return true
  }
  const dropStatements = (wanted: (each: Statement) => boolean) =>
    dropMost(script.slice(0, -1).filter(wanted), (some) => keep(script.filter((each) => !some.includes(each))))
  const dropParts = (at: number) =>
    dropMost(tagsOf(script[at]), (tags) => keep(script.with(at, tags.reduce(without, script[at]))))
  const isLoose = (each: Statement) => !isA('CREATE TABLE', 'CREATE TYPE')(each)

  await dropStatements(isQuery)
  await dropStatements(isA('FLUSH', 'COMPACT', 'SLEEP'))
  await dropStatements(isLoose)
  const last = script.length - 1
  if (script[last].pageSize) await keep(script.with(last, { ...script[last], pageSize: undefined }))
  await dropParts(last)
  const columns = script.filter(isA('CREATE TABLE')).flatMap(tagsOf)
  await dropMost(columns, (tags) => keep(script.map((each) => tags.reduce(without, each))))
  await dropStatements((each) => !isA('CREATE TABLE')(each))
  for (let at = 0; at < script.length - 1; at += 1) if (isLoose(script[at])) await dropParts(at)
  return script
}
