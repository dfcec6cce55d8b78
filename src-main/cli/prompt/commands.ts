import type { Completion, CompletionOption } from '../../../src-engine/complete'
import { invalid } from '../../../src-engine/errors'

/** The prompt's own commands, which the engine never sees. */
export type Command =
  | { readonly name: 'help' | 'exit' | 'clear' }
  /** Without `on`, it asks for the setting. */
  | { readonly name: 'expand' | 'paging'; readonly on?: boolean }

const NAMES: readonly string[] = ['HELP', 'EXIT', 'QUIT', 'CLEAR', 'EXPAND', 'PAGING']

export const HELP = `A statement may span lines, and ends with a semicolon.

  DESCRIBE KEYSPACES; DESCRIBE TABLES;    what there is
  DESCRIBE name;                          its CQL
  USE keyspace;                           where names are looked up
  EXPLAIN [ANALYZE] SELECT ...;           a query's plan

These commands need no semicolon:

  EXPAND [ON | OFF]    print a row's columns one below the other
  PAGING [ON | OFF]    wait after each screenful of a table
  CLEAR                clear the screen
  HELP                 print this
  EXIT, QUIT           leave

  Tab                  complete a word, or list the choices
  Up, Down             earlier statements that start with what is typed
  Ctrl-C               cancel the running statement, or drop the typed one
  Ctrl-D               leave
`

/** Undefined for anything that does not start with a command's name, as no CQL does. */
export function parseCommand(statement: string): Command | undefined {
  const [name, ...rest] = statement.replace(/;$/, '').trim().toLowerCase().split(/\s+/)
  const argument = rest.join(' ')
  switch (name) {
    case 'help':
    case '?':
      return { name: 'help' }
    case 'exit':
    case 'quit':
    case 'clear':
      if (argument !== '') throw invalid(`Nothing may follow ${name.toUpperCase()}`)
      return { name: name === 'quit' ? 'exit' : name }
    case 'expand':
    case 'paging':
      if (!['', 'on', 'off'].includes(argument)) throw invalid(`${name.toUpperCase()} takes ON or OFF`)
      return { name, on: argument === '' ? undefined : argument === 'on' }
  }
  return undefined
}

export function isCommand(statement: string): boolean {
  const [name] = statement.toUpperCase().split(/[\s;]/, 1)
  return name === '?' || NAMES.includes(name)
}

/** Adds the commands to what CQL offers at the start of the text, and their ON and OFF. */
export function withCommands(text: string, completion: Completion): Completion {
  const before = text.slice(0, completion.from)
  const words = before.trim() === '' ? NAMES : /^\s*(expand|paging)\s+$/i.test(before) ? ['ON', 'OFF'] : []
  const options = words.map((word): CompletionOption => ({ label: word, insert: word, kind: 'keyword' }))
  return { ...completion, options: [...completion.options, ...options] }
}
