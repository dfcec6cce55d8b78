import { quoteString } from '../cql'
import type { Schema } from '../schema'
import { offer, type Completion, type CompletionOption } from './completion'
import { contextAt, type Context } from './context'
import { functions } from './functions'
import { keywords } from './keywords'
import { names } from './names'
import { bareOptions, strings } from './options'
import { placeAt, type Place } from './place'

/** A statement is parsed again for each keyword, so one that is longer than this before the cursor gets no offers. */
const LONGEST_START = 20_000

/**
 * What fits at `offset` in a script. `keyspace` is the one in use where the script starts. It takes any text, and never
 * throws. There are no options in a comment, in a string that holds data, or after a syntax error in the statement.
 */
export function complete(text: string, offset: number, schema: Schema, keyspace: string | undefined): Completion {
  const cursor = Math.max(0, Math.min(offset, text.length))
  const place = placeAt(text, cursor, keyspace)
  if (!place || place.before.length > LONGEST_START) return { from: cursor, to: cursor, options: [] }
  return { from: place.from, to: place.to, options: optionsAt(place.within, contextAt(place, schema)) }
}

function optionsAt(within: Place['within'], context: Context): CompletionOption[] {
  if (within === 'quoted-name') return names(context).flatMap(inDoubleQuotes)
  const { kind, choices } = strings(context)
  const quoted = choices.map(({ text, detail }) => {
    return offer(kind, text, detail, within === 'word' ? quoteString(text) : within === 'string' ? text : `${text}'`)
  })
  if (within !== 'word') return quoted
  const calls = functions(context)
  const words = keywords(context).filter(({ label }) => label !== 'TOKEN' || calls.length === 0)
  return [...quoted, ...bareOptions(context), ...names(context), ...words, ...calls]
}

/** Built-in types have no quoted spelling. */
function inDoubleQuotes(option: CompletionOption): CompletionOption[] {
  if (option.kind === 'type' && option.detail === undefined) return []
  const quote = (text: string): string => text.replace(/^\w+/, '"$&"')
  return [{ ...option, label: quote(option.label), insert: quote(option.insert) }]
}
