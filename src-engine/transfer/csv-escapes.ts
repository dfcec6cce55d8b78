import { portabilityNote } from '../errors'
import { asOption } from './csv-fault'
import type { CsvOptions } from './csv-options'

/** Stand-ins are lone low surrogates, which decoded text never holds. */
const FIRST_STAND_IN = 0xdc00
const STAND_INS = /[\udc00-\udc04]/gu

/** The stand-in for an escaped line break, which still counts as a line. */
export const HIDDEN_BREAK = String.fromCharCode(FIRST_STAND_IN)

/**
 * cqlsh's escape character, which papaparse lacks. Before parsing, `hide` turns each escape sequence into a
 * stand-in; afterwards `restore` puts in the character that was meant. An escape character before an ordinary
 * character stays in the text, where cqlsh would drop it.
 */
export class CsvEscapes {
  /** Whether `hide` has changed any text. */
  seen: boolean = false
  private readonly escape: string
  /** By stand-in. The last is the escape character that escapes nothing. */
  private readonly meanings: string[]
  private readonly sequences: RegExp
  private appliedLine: number | undefined
  private keptLine: number | undefined

  constructor(private readonly options: CsvOptions) {
    this.escape = options.escape ?? '\\'
    this.meanings = ['\n', options.quote, options.delimiter, this.escape, this.escape]
    const [, quote, delimiter, escape] = this.meanings.map(spelled)
    this.sequences = new RegExp(`${escape}(\\r\\n?|\\n|${quote}|${delimiter}|${escape})?`, 'gu')
  }

  get enabled(): boolean {
    return this.escape !== this.options.quote
  }

  /** The option that turns escapes off. */
  get offSwitch(): string {
    return `ESCAPE = ${asOption(this.options.quote)}`
  }

  /** Matches each delimiter, quote, line break and escape sequence, be it hidden or not. */
  marks(): RegExp {
    const plain = `\\r\\n?|[${this.meanings.map(spelled).join('')}\\udc00-\\udc04]`
    return new RegExp(this.enabled ? `${this.sequences.source}|${plain}` : plain, 'gu')
  }

  /** `text` must end at the end of a line. */
  hide(text: string): string {
    if (!this.enabled || !text.includes(this.escape)) return text
    this.seen = true
    return replaced(text, this.sequences, ([, escaped]) =>
      String.fromCharCode(FIRST_STAND_IN + (escaped ? this.meanings.indexOf(escaped.slice(-1)) : 4)),
    )
  }

  restore(field: string, line: number): string {
    return replaced(field, STAND_INS, ([standIn]) => {
      const index = standIn.charCodeAt(0) - FIRST_STAND_IN
      if (index === 4) this.keptLine ??= line
      else this.appliedLine ??= line
      return this.meanings[index]
    })
  }

  /** A sentence for a fault in `hidden`, if an escape may be its cause. */
  hint(hidden: string): string | undefined {
    if (!/[\udc00-\udc03]/u.test(hidden)) return undefined
    return `'${this.escape}' escapes the character after it; if it is ordinary text here, use ${this.offSwitch}`
  }

  /** Set once a file, read without an ESCAPE option, has used backslashes in both ways. */
  get conflict(): string | undefined {
    if (this.options.escape !== undefined || !this.appliedLine || !this.keptLine) return undefined
    return (
      `A backslash looks like an escape on line ${this.appliedLine}, but like ordinary text on line ${this.keptLine}. ` +
      `Add ${this.offSwitch} to keep every backslash, or ESCAPE = '\\' to apply the escapes`
    )
  }

  warnings(): string[] {
    const warnings: string[] = []
    if (this.appliedLine && this.options.escape === undefined) {
      warnings.push(
        `Backslashes were read as escapes and removed, as cqlsh does, first on line ${this.appliedLine}. ` +
          `To keep them, load the file with ${this.offSwitch}.`,
      )
    }
    if (this.keptLine) {
      warnings.push(
        portabilityNote(
          `'${this.escape}' before an ordinary character was kept, first on line ${this.keptLine}. ` +
            `cqlsh drops it, unless given ${this.offSwitch}.`,
        ),
      )
    }
    return warnings
  }
}

function spelled(char: string): string {
  return `\\u{${char.charCodeAt(0).toString(16)}}`
}

/** `replace` would hold all the matches at once, and a record can have millions. `pattern` is global. */
function replaced(text: string, pattern: RegExp, replacement: (match: RegExpExecArray) => string): string {
  const pieces: string[] = []
  let [done, from] = ['', 0]
  pattern.lastIndex = 0
  for (let match; (match = pattern.exec(text)); from = pattern.lastIndex) {
    if (pieces.push(text.slice(from, match.index), replacement(match)) > 4096) done += pieces.splice(0).join('')
  }
  return done + pieces.join('') + text.slice(from)
}
