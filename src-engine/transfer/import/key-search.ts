import { SibylError } from '../../errors'
import { toBinary, type FileSystem } from '../../storage'
import { ByteWriter, isText, typeOf, type TypeSpec } from '../../types'
import type { FieldProfile } from './field-profile'
import { openRecords } from './file-layout'
import { plainName } from './names'
import { TICK_RECORDS, type FileRecord } from './records'
import { SeenValues } from './seen-values'
import type { FieldSurvey, FileSurvey, SurveyRequest } from './survey'
import { isDateType, isNumberType, valueParser } from './value-parser'

/** Measures are unique only by chance. */
const KEY_KINDS = [
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'varint',
  'text',
  'ascii',
  'uuid',
  'timeuuid',
  'date',
  'timestamp',
]
/** In UTF-16 units, each of which may take three of a key's 65,535 bytes. */
const LONGEST_KEY = 21_000

/** The fields that could be a table's whole key if they are unique, the likeliest first. */
export function keyCandidates<Field extends Pick<FieldSurvey, 'name' | 'type' | 'keyPlace'>>(
  fields: readonly Field[],
): Field[] {
  const rank = ({ name, keyPlace }: Field): number => {
    const plain = plainName(name)
    return keyPlace ? 0 : /^_?(?:id|uuid|key)$/.test(plain) ? 1 : /_(?:id|uuid|key|code)$/.test(plain) ? 2 : 3
  }
  return fields.filter(({ type }) => KEY_KINDS.includes(type.kind)).sort((a, b) => rank(a) - rank(b))
}

/** Watches each field until its text repeats or is missing. Past the memory given, it gives up on the last ones. */
export class KeyWatch {
  private readonly watched: Map<number, SeenValues> = new Map()
  private readonly failed: Set<number> = new Set()
  private records: number = 0

  constructor(private readonly bytes: number) {}

  add(values: FileRecord['values'], fields: number): void {
    const { watched } = this
    if (this.records++ === 0 && this.bytes > 0) for (let at = 0; at < fields; at++) watched.set(at, new SeenValues())
    let bytes = 0
    for (const [at, seen] of watched) {
      const value = values[at]
      if (!value || !seen.add(value)) this.failed.add(at)
      else if ((bytes += seen.bytes) <= this.bytes) continue
      watched.delete(at)
    }
  }

  /** Undefined where it gave up, or where different text may be the same value. */
  verdict(at: number, type: TypeSpec, profile: FieldProfile): boolean | undefined {
    if (this.failed.has(at) || this.records === 0 || profile.longest > LONGEST_KEY) return false
    if (!this.watched.has(at)) return undefined
    const spec = { spec: type }
    const isWhole = isNumberType(spec) && KEY_KINDS.includes(type.kind)
    const oneSpelling = isWhole
      ? profile.numbers.plain
      : isDateType(spec)
        ? profile.dates.standard
        : type.kind === 'uuid'
    return isText(type) || (oneSpelling && !profile.respelled) ? true : undefined
  }
}

/** Settles the open candidates, in order, until one is unique. Each takes as many readings as the memory demands. */
export function settleUniqueness(
  files: FileSystem,
  request: SurveyRequest,
  survey: FileSurvey,
  tick: () => void,
): FieldSurvey[] {
  const fields = [...survey.fields]
  if (request.keyBytes === 0 || survey.fault) return fields
  const parts = Math.ceil(survey.records / SeenValues.capacity(request.keyBytes))
  for (const field of keyCandidates(fields)) {
    if (field.unique) break
    const spec = { spec: field.type }
    const { questions } = isDateType(spec) ? field.dates : isNumberType(spec) ? field.numbers : { questions: [] }
    if (field.unique === false || questions.length > 0) continue
    const at = fields.indexOf(field)
    let unique = true
    for (let part = 0; unique && part < parts; part++)
      unique = allDiffer(files, request, survey, at, new SeenValues(part, parts), tick)
    fields[at] = { ...field, unique }
    if (unique) break
  }
  return fields
}

function allDiffer(
  files: FileSystem,
  { layout }: SurveyRequest,
  survey: FileSurvey,
  at: number,
  seen: SeenValues,
  tick: () => void,
): boolean {
  const { type, spelling } = survey.fields[at]
  const parser = isText(type) ? undefined : valueParser(typeOf(type), spelling, () => undefined)
  const out = new ByteWriter()
  const source = openRecords(files, layout)
  try {
    for (let count = 0; count < survey.records;) {
      const record = source.next()
      if (!record) break
      if (record.fault || record.repeatsHeader) continue
      if (count++ % TICK_RECORDS === 0) tick()
      const text = record.values[at]
      if (!text) return false
      out.length = 0
      parser?.parse(text.trim(), out)
      if (!seen.add(parser ? toBinary(out.written()) : text)) return false
    }
    return true
  } catch (error) {
    if (error instanceof SibylError && error.code === 'invalid') return false
    throw error
  } finally {
    source.close()
  }
}
