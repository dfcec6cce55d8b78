import { listOf } from '../../plan'
import type { ReadableFile } from '../../storage'
import { excerpt } from '../../types'
import type { ImportNote, ImportOptions } from '../import-options'
import { kindOf, nextToken, partsOf, syntaxFault, textOf, valueEnd } from './json-text'
import { FileFault, MOST_FIELDS, type FileRecord, type RecordSource, type SourceField, type ValueKind } from './records'
import { TextWindow } from './text-window'

const SAMPLE_LENGTH = 2 ** 20

/**
 * The objects of JSON Lines, or of JSON: in an array, in the array that a member of one object holds, or one after
 * another. With `numbered`, a record's place among the others stands in for its line.
 */
export class JsonRecords implements RecordSource {
  readonly fields: SourceField[] = []
  readonly warnings: readonly ImportNote[] = []
  private readonly places: Map<string, number> = new Map()
  private readonly window: TextWindow
  private state: 'start' | 'array' | 'sequence' | 'end' = 'start'
  private count: number = 0

  constructor(
    private readonly file: ReadableFile,
    private readonly options: ImportOptions,
    private readonly numbered: boolean,
  ) {
    this.window = new TextWindow(file, options.encoding)
  }

  get progress(): number {
    return this.window.progress
  }

  next(): FileRecord | undefined {
    const { window } = this
    if (this.options.format === 'jsonl') {
      if (peek(window) === undefined) return undefined
      return this.recordOf(window.line, window.takeLine().trimEnd())
    }
    if (!this.atValue()) return undefined
    return this.recordOf(this.numbered ? ++this.count : window.line, takeValue(window))
  }

  close(): void {
    this.file.close()
  }

  private atValue(): boolean {
    const { window } = this
    const { sourceTable } = this.options
    if (this.state === 'start' && sourceTable !== undefined) this.seek(sourceTable)
    while (this.state !== 'end') {
      const char = peek(window)
      if (this.state === 'array' && char === undefined) throw cutShort(window)
      if (char === undefined) return false
      if (char !== (this.state === 'array' ? ']' : '[')) {
        if (this.state === 'start') this.state = 'sequence'
        return true
      }
      window.at++
      this.state = this.state !== 'array' ? 'array' : sourceTable === undefined ? 'sequence' : 'end'
    }
    return false
  }

  private seek(member: string): void {
    const passed: string[] = []
    for (const name of arrayMembers(this.window)) {
      if (name === member) return
      passed.push(`'${excerpt(name)}'`)
    }
    const others = passed.length > 0 ? ` It has ${listOf(passed)}.` : ''
    throw new FileFault(`The file has no member '${excerpt(member)}' that holds an array.${others}`)
  }

  private recordOf(line: number, text: string): FileRecord {
    const faulty = (message: string): FileRecord => ({ line, values: [], fault: { message, choices: [] } })
    const cause = syntaxFault(text)
    if (cause) return faulty(`The record is not valid JSON: ${cause}.`)
    if (text[0] !== '{') return faulty(`A record must be a JSON object, not ${excerpt(textOf(text) ?? 'null')}.`)
    const values: FileRecord['values'] = []
    const kinds: ValueKind[] = []
    const parts = partsOf(text)
    for (let at = 0; at < parts.length; at += 2) {
      const place = this.places.get(parts[at]) ?? this.addField(parts[at])
      if (values[place] !== undefined) return faulty(`The record has the member ${excerpt(parts[at])} twice.`)
      values[place] = textOf(parts[at + 1])
      kinds[place] = kindOf(parts[at + 1])
    }
    return { line, values, kinds }
  }

  /** One name can have several spellings, by its escapes. */
  private addField(spelling: string): number {
    const name = JSON.parse(spelling) as string
    let place = this.fields.findIndex((field) => field.name === name)
    if (place < 0) place = this.fields.push({ name }) - 1
    if (place === MOST_FIELDS) {
      throw new FileFault(`By line ${this.window.line} the records have more than ${MOST_FIELDS} different members.`)
    }
    if (this.places.size < 2 * MOST_FIELDS) this.places.set(spelling, place)
    return place
  }
}

/** Where the file is one object, its members that hold arrays of objects, as far as its start shows them. */
export function rowMembers(file: ReadableFile, encoding: string | undefined): string[] {
  const window = new TextWindow(file, encoding, SAMPLE_LENGTH)
  const names: string[] = []
  try {
    for (const name of arrayMembers(window)) {
      const first = window.find((text, at) => nextToken(text, at + 1))
      if (window.text[first] === '{') names.push(name)
      if (window.progress * file.size > SAMPLE_LENGTH) return names
    }
    return peek(window) === undefined ? names : []
  } catch (error) {
    if (error instanceof FileFault) return names
    throw error
  }
}

/** Walks an object, and stops at the opening bracket of each member that is an array. */
function* arrayMembers(window: TextWindow): Generator<string, void> {
  if (peek(window) !== '{') return
  window.at++
  while (peek(window) === '"') {
    const name = takeValue(window)
    if (peek(window) === '[' && !syntaxFault(name)) yield textOf(name) ?? ''
    takeValue(window)
  }
  if (peek(window) === '}') window.at++
}

/** Moves to the next token, and gives its first character. */
function peek(window: TextWindow): string | undefined {
  const at = window.find(nextToken)
  if (at < 0) return undefined
  window.take(at)
  return window.text[at]
}

function takeValue(window: TextWindow): string {
  const end = window.find(valueEnd)
  if (end < 0) throw cutShort(window)
  if (end === window.at) throw new FileFault(`The JSON has a stray '${window.text[end]}' on line ${window.line}.`)
  return window.take(end)
}

function cutShort({ line }: TextWindow): FileFault {
  return new FileFault(`The JSON is cut short: a bracket or a quote that is open on line ${line} is never closed.`)
}
