import { formatCount } from '../../plan'
import type { FileSystem } from '../../storage'
import { excerpt, isText, type TypeSpec } from '../../types'
import type { ImportNote } from '../import-options'
import type { DateOrder } from './date-spelling'
import { DeclaredType } from './declared-type'
import { FieldProfile } from './field-profile'
import { openRecords, type FileLayout } from './file-layout'
import { inferType } from './infer-type'
import { KeyWatch, settleUniqueness } from './key-search'
import type { DecimalMark } from './number-spelling'
import { FileFault, TICK_RECORDS, type FileRecord, type RecordSource, type SourceField } from './records'
import { proven, settleMark, settleOrder, type Settled } from './settle-spelling'
import type { Spelling } from './value-parser'

const SAMPLE_RECORDS = 100

export interface SurveyRequest {
  readonly layout: FileLayout
  /** The memory for finding which fields are unique. With 0 that is left open. */
  readonly keyBytes: number
  /** The reading stops at whichever is reached first. */
  readonly most?: { readonly records: number; readonly characters: number }
}

export interface FieldSurvey extends SourceField {
  /** The type that holds every value unharmed. */
  readonly type: TypeSpec
  readonly nulls: number
  /** As values of `type`. Absent where that was not settled. */
  readonly unique?: boolean
  readonly spelling: Spelling
  readonly numbers: Settled<DecimalMark>
  readonly dates: Settled<DateOrder>
  readonly whyText?: ImportNote
}

/** What a file holds, as plain data. */
export interface FileSurvey {
  readonly complete: boolean
  /** Those that are well formed. */
  readonly records: number
  readonly malformedRecords: number
  readonly fields: readonly FieldSurvey[]
  readonly sample: readonly { readonly line: number; readonly values: readonly (string | null)[] }[]
  /** What ended the reading early. */
  readonly fault?: ImportNote
  /** On the records that will be rejected whatever the table. */
  readonly malformed?: ImportNote
  readonly warnings: readonly ImportNote[]
}

/** Reads the file once, and again only to prove a key that the first reading could not. */
export function surveyFile(files: FileSystem, request: SurveyRequest, tick: (fraction?: number) => void): FileSurvey {
  const source = openRecords(files, request.layout)
  const survey = new Survey(source, request)
  try {
    survey.read(tick)
  } finally {
    source.close()
  }
  const result = survey.result()
  return { ...result, fields: settleUniqueness(files, request, result, tick) }
}

class Survey {
  private readonly profiles: FieldProfile[] = []
  private readonly declared: (DeclaredType | undefined)[] = []
  private readonly keys: KeyWatch
  private readonly sample: FileRecord[] = []
  private records: number = 0
  private characters: number = 0
  private malformed: number = 0
  private firstMalformed: FileRecord | undefined
  private complete: boolean = false
  private fault: ImportNote | undefined

  constructor(
    private readonly source: RecordSource,
    private readonly request: SurveyRequest,
  ) {
    this.keys = new KeyWatch(request.keyBytes)
  }

  read(tick: (fraction?: number) => void): void {
    const { source } = this
    const { records = Infinity, characters = Infinity } = this.request.most ?? {}
    try {
      for (let count = 0, record = source.next(); record; record = source.next()) {
        if (count++ === records || this.characters > characters) return
        if (count % TICK_RECORDS === 0) tick(source.progress)
        if (record.fault) {
          this.malformed++
          this.firstMalformed ??= record
        } else if (!record.repeatsHeader) {
          this.add(record)
        }
      }
      this.complete = true
    } catch (error) {
      if (!(error instanceof FileFault)) throw error
      this.fault = error.note
    }
  }

  result(): FileSurvey {
    const { source, profiles, records, complete, fault } = this
    const { options, unit } = this.request.layout
    this.addNewFields()
    const usualMark = agreed(
      profiles.map((one) =>
        isOnly(one, 'number') && !one.numbers.looksLikeCodes ? proven(one.numbers.only) : undefined,
      ),
    )
    const usualOrder = agreed(profiles.map((one) => (isOnly(one, 'date') ? proven(one.dates.only) : undefined)))
    const fields = profiles.map((profile, at): FieldSurvey => {
      const field = source.fields[at]
      const place = { field: field.name, unit, options }
      const numbers = settleMark(profile.numbers, usualMark, place)
      const dates = settleOrder(profile.dates, usualOrder, place)
      const declared = this.declared[at]?.spec
      const { type, whyText } = declared
        ? { type: declared, whyText: undefined }
        : inferType(profile, numbers, dates, place)
      const { firstYear, dateFormat, delimiter } = options
      // The numbers of JSON and SQLite have a point, whatever their text may have.
      const spelling = {
        decimalMark: delimiter ? numbers.choice : undefined,
        dateOrder: dates.choice,
        firstYear,
        dateFormat,
      }
      const nulls = records - profile.count + (isText(type) ? 0 : profile.blanks)
      const unique = nulls > 0 ? false : this.keys.verdict(at, type, profile)
      return { ...field, type, nulls, unique, spelling, numbers, dates, whyText }
    })
    const sample = this.sample.map(({ line, values }) => ({
      line,
      values: fields.map((_, at) => (typeof values[at] === 'string' ? excerpt(values[at]) : null)),
    }))
    return {
      complete,
      records,
      malformedRecords: this.malformed,
      fields,
      sample,
      fault,
      malformed: this.malformedNote(),
      warnings: source.warnings,
    }
  }

  private add(record: FileRecord): void {
    const { line, values, kinds } = record
    const { profiles, declared } = this
    this.addNewFields()
    for (let at = 0; at < profiles.length; at++) {
      const value = values[at]
      if (value === null || value === undefined) continue
      this.characters += value.length
      profiles[at].add(value, kinds?.[at], line)
      declared[at]?.add(value, kinds?.[at])
    }
    this.keys.add(values, profiles.length)
    if (this.records++ < SAMPLE_RECORDS) this.sample.push(record)
  }

  private addNewFields(): void {
    const { fields } = this.source
    while (this.profiles.length < fields.length) {
      const { declaredType } = fields[this.profiles.length]
      this.declared.push(declaredType === undefined ? undefined : new DeclaredType(declaredType))
      this.profiles.push(new FieldProfile(this.request.layout.options.dateFormat))
    }
  }

  private malformedNote(): ImportNote | undefined {
    const { line, fault } = this.firstMalformed ?? {}
    if (!fault) return undefined
    const count =
      this.malformed === 1
        ? 'One record is malformed,'
        : `${formatCount(this.malformed)} records are malformed, the first`
    return { ...fault, message: `${count} on ${this.request.layout.unit} ${line}. ${fault.message}` }
  }
}

function isOnly({ classes }: FieldProfile, wanted: 'number' | 'date'): boolean {
  return classes.size === 1 && classes.has(wanted)
}

/** The choice, if all that have one have the same. */
function agreed<Choice>(choices: readonly (Choice | undefined)[]): Choice | undefined {
  const made = [...new Set(choices)].filter((choice) => choice !== undefined)
  return made.length === 1 ? made[0] : undefined
}
