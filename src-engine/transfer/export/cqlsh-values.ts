import { quoteString } from '../../cql'
import { portabilityNote } from '../../errors'
import { isComposite, isText, partSpecs, typeOf, unpackCollection, unpackFields, unpackVector } from '../../types'
import type { CompositeSpec, CqlType } from '../../types'
import type { CqlshDialect } from './copy-to-options'
import { separate, spellFixed, spellRounded } from './cqlsh-numbers'
import { textSpeller } from './row-writer'
import { compileStrftime } from './strftime'

export type Speller = (bytes: Uint8Array) => string

/** Where a value stands: alone in its field, in a composite value, or there before a colon. */
type Place = 'field' | 'part' | 'key'

const CQLSH_PRECISION = { float: 5, double: 12 }
const QUOTED_PARTS: readonly string[] = ['text', 'ascii', 'inet', 'timestamp']
const BRACKETS = { list: '[]', vector: '[]', tuple: '()', set: '{}', map: '{}', udt: '{}' }

const DIGITS_NOTE = portabilityNote(
  'Numbers were written with all the digits that they need. cqlsh rounds them, as FLOATPRECISION = 5 AND ' +
    'DOUBLEPRECISION = 12 does.',
)
const SEPARATOR_NOTE = portabilityNote(
  'Decimals and long integers keep their digits. Under DECIMALSEP or THOUSANDSSEP, cqlsh rounds them.',
)
const TEXT_NOTE = portabilityNote(
  'Backslashes and control characters were written so that COPY FROM reads them back. cqlsh doubles a backslash, and ' +
    'writes a line break as \\n. To load line breaks with cqlsh, give a CHUNKSIZE above the number of lines.',
)
const PART_NOTE = portabilityNote(
  'Some parts of collections, tuples or user types were written so that COPY FROM reads them back. cqlsh writes ' +
    'them otherwise, and cannot load a null in a tuple.',
)
const TIME_NOTE = portabilityNote(
  'Years before 1000 or after 9999, and durations of no time, are written in full. cqlsh may write a short year, a ' +
    'count of days, or nothing, and cannot load a duration or a date outside the years 1 to 9999.',
)
const CR_WARNING = 'Some text holds a carriage return, which COPY FROM reads as a line feed. sibyl export keeps it.'

/** Spells values as cqlsh's COPY TO does, but for those that it would damage. It adds to `notes` as it goes. */
export class CqlshValues {
  constructor(
    private readonly dialect: CqlshDialect,
    private readonly notes: Set<string>,
  ) {}

  speller(type: CqlType, place: Place = 'field'): Speller {
    if (isComposite(type.spec)) return this.composite(type.spec)
    const spell = this.scalar(type, place)
    const holdsBytes = isText(type.spec) || type.spec.kind === 'blob'
    if (place === 'field') return holdsBytes ? spell : (bytes): string => (bytes.length === 0 ? '' : spell(bytes))
    const isQuoted = QUOTED_PARTS.includes(type.spec.kind)
    return (bytes) => {
      if (bytes.length === 0 && !holdsBytes) return this.noted(PART_NOTE, type.literal(bytes))
      return isQuoted ? quoteString(spell(bytes)) : this.bare(spell(bytes), place)
    }
  }

  private scalar(type: CqlType, place: Place): Speller {
    const { booleanWords, decimalSeparator, thousandsSeparator, dateTimeFormat } = this.dialect
    const plain = textSpeller(type)
    switch (type.spec.kind) {
      case 'text':
      case 'ascii':
        return (bytes) => this.checked(plain(bytes))
      case 'boolean':
        return (bytes) => booleanWords[bytes[0] ? 0 : 1]
      case 'float':
      case 'double':
        return this.floating(type, place === 'field' ? type.spec.kind : 'float')
      case 'tinyint':
      case 'smallint':
      case 'int':
      case 'bigint':
      case 'counter':
      case 'varint':
      case 'decimal': {
        const isDecimal = type.spec.kind === 'decimal'
        if (thousandsSeparator === '' && (decimalSeparator === '.' || !isDecimal)) return plain
        return (bytes) => {
          const text = plain(bytes)
          if (isDecimal || !Number.isSafeInteger(Number(text))) this.notes.add(SEPARATOR_NOTE)
          return separate(text, decimalSeparator, thousandsSeparator)
        }
      }
      case 'timestamp': {
        const strftime = compileStrftime(dateTimeFormat)
        return (bytes) => {
          const date = type.decode(bytes, 0, bytes.length)
          const year = date instanceof Date ? date.getUTCFullYear() : 0
          if (year >= 1 && year < 1000) this.notes.add(TIME_NOTE)
          return year >= 1 && year <= 9999 ? strftime(date as Date) : plain(bytes)
        }
      }
      case 'date':
      case 'duration':
        return (bytes) => {
          const text = plain(bytes)
          return /^(?:0s$|0\d{3}-|[+-]\d+-)/.test(text) ? this.noted(TIME_NOTE, text) : text
        }
      default:
        return plain
    }
  }

  /** cqlsh applies FLOATPRECISION to a double inside a collection, so `setting` may differ from the type. */
  private floating(type: CqlType, setting: 'float' | 'double'): Speller {
    const { dialect } = this
    const given = setting === 'float' ? dialect.floatPrecision : dialect.doublePrecision
    const spell = dialect.thousandsSeparator ? spellFixed : spellRounded
    const narrow = type.spec.kind === 'float' ? Math.fround : Number
    return (bytes) => {
      const value = type.decode(bytes, 0, bytes.length) as number
      if (!Number.isFinite(value)) return String(value)
      let text = spell(value, given ?? CQLSH_PRECISION[setting])
      if (given === undefined && narrow(Number(text)) !== value) {
        text = this.noted(DIGITS_NOTE, type.format(bytes).replace('E', 'e'))
      }
      return separate(text, dialect.decimalSeparator, dialect.thousandsSeparator)
    }
  }

  private composite(spec: CompositeSpec): Speller {
    const spellers = partSpecs(spec).map((part, at) =>
      this.speller(typeOf(part), spec.kind === 'map' && at === 0 ? 'key' : 'part'),
    )
    const spellAll = (parts: Uint8Array[]): string[] => parts.map((part, at) => spellers[at % spellers.length](part))
    const items = (bytes: Uint8Array): string[] => {
      if (spec.kind === 'vector') return spellAll(unpackVector(spec, bytes))
      if (spec.kind === 'tuple' || spec.kind === 'udt') {
        const fields = unpackFields(bytes)
        return spellers.map((spell, at) => {
          const field = fields[at]
          const text = field ? spell(field) : this.nullField(spec.kind)
          return spec.kind === 'tuple' ? text : `${this.bare(spec.fields[at].name, 'key')}: ${text}`
        })
      }
      const parts = spellAll(unpackCollection(spec, bytes))
      return spec.kind === 'map' ? parts.flatMap((part, at) => (at % 2 ? `${parts[at - 1]}: ${part}` : [])) : parts
    }
    const [opening, closing] = BRACKETS[spec.kind]
    return (bytes) => opening + items(bytes).join(', ') + closing
  }

  /** Inside a value, only nothing and `null` read back as null. cqlsh writes `None` in a tuple, or fails. */
  private nullField(kind: 'tuple' | 'udt'): string {
    const { nullText } = this.dialect
    const text = /^(?:null)?$/i.test(nullText) ? nullText : 'null'
    return kind === 'udt' && text === nullText ? text : this.noted(PART_NOTE, text)
  }

  /** cqlsh leaves such a part unquoted even where it holds the marks that end one. */
  private bare(text: string, place: Place): string {
    const isAmbiguous = /[,'"[\]{}()]|^\s|\s$|^null$/i.test(text) || (place === 'key' && text.includes(':'))
    return isAmbiguous ? this.noted(PART_NOTE, quoteString(text)) : text
  }

  private checked(text: string): string {
    if (!/[\\\p{Cc}\u00a0]/u.test(text)) return text
    if (text.includes('\r')) this.notes.add(CR_WARNING)
    return this.noted(TEXT_NOTE, text)
  }

  private noted(note: string, text: string): string {
    this.notes.add(note)
    return text
  }
}
