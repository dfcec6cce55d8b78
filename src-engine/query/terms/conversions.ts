import { invalid, portabilityNote, SibylError } from '../../errors'
import { asBuffer } from '../../storage'
import {
  checkBuilt,
  excerpt,
  fromJson,
  isCollection,
  NULL_PART,
  SCALAR_KINDS,
  typeOf,
  unpackCollection,
  validate,
} from '../../types'
import type { ScalarKind, TypeSpec } from '../../types'
import { Decimal } from './decimal'
import {
  decimalBytes,
  floatBytes,
  floatToDecimal,
  floatToInteger,
  integerBytes,
  isFloatKind,
  NUMBER_KINDS,
  readFloat,
  readInteger,
  readNumeric,
  toFloat,
} from './numbers'
import type { NumberKind } from './numbers'
import { failingAs, generic, isAbsent, strict, withOldNames } from './overload'
import type { Definition, Definitions, ScalarOverload } from './overload'
import { ANY, fixed } from './parameters'
import type { Scope } from './scope'
import { TO_DATE, TO_TIMESTAMP } from './time-functions'

const PRINTABLE = [...NUMBER_KINDS, 'inet', 'boolean', 'timeuuid', 'timestamp', 'date', 'time', 'uuid'] as const

export function castName(kind: ScalarKind | 'varchar'): string {
  return `cast_as_${kind}`
}

function castNumber(from: NumberKind, to: NumberKind, bytes: Uint8Array, scope: Scope): Uint8Array {
  if (to === 'decimal') {
    return decimalBytes(isFloatKind(from) ? floatToDecimal(from, readFloat(bytes)) : new Decimal(readInteger(bytes)))
  }
  const value = readNumeric(from, bytes)
  if (isFloatKind(to)) return floatBytes(to, toFloat(to, value))
  if (typeof value === 'bigint') return integerBytes(to, value)
  if (typeof value === 'number' && (to !== 'varint' || !Number.isFinite(value))) {
    return integerBytes(to, floatToInteger(to, value))
  }
  const whole = typeof value === 'number' ? BigInt(Math.trunc(value)) : value.truncate()
  if (to === 'varint' && BigInt.asIntN(64, whole) !== whole) {
    scope.warnings.add(portabilityNote("Cassandra's CAST AS varint gives a wrong number beyond the range of a bigint."))
  }
  return integerBytes(to, whole)
}

function castToText(from: ScalarKind, bytes: Uint8Array): Uint8Array {
  const type = typeOf({ kind: from })
  const text = from === 'float' || from === 'double' ? type.format(bytes) : type.json(bytes)
  return Buffer.from(text.replaceAll('"', '').replace(' ', 'T'))
}

function casts(to: ScalarKind, overloads: readonly ScalarOverload[]): [string, Definition] {
  return [castName(to), overloads.map((overload) => ({ ...overload, spell: ([name]) => `cast(${name} as ${to})` }))]
}

function numberCasts(to: NumberKind): ScalarOverload[] {
  return NUMBER_KINDS.filter((from) => from !== to).map((from) =>
    strict([from], to, ([value], scope) => castNumber(from, to, value, scope)),
  )
}

function textCasts(to: 'text' | 'ascii'): ScalarOverload[] {
  return PRINTABLE.map((from) => strict([from], to, ([value]) => castToText(from, value)))
}

function fromBlob(name: string, kind: ScalarKind, spelling: string): ScalarOverload {
  return strict(['blob'], kind, ([value]) => {
    try {
      validate(typeOf({ kind }), value)
    } catch (error) {
      if (!(error instanceof SibylError)) throw error
      const hex = excerpt(asBuffer(value).toString('hex'))
      throw invalid(
        `In call to function system.${name}, value 0x${hex} is not a valid binary representation for type ${spelling}`,
      )
    }
    return value
  })
}

function blobConversions(spelling: ScalarKind | 'varchar'): [string, Definition][] {
  const kind = spelling === 'varchar' ? 'text' : spelling
  const toBlob: ScalarOverload = { parameters: [{ kind }], returns: { kind: 'blob' }, run: ([value]) => value }
  return ['_as_', 'as'].flatMap((joint): [string, Definition][] => {
    const name = `blob${joint}${spelling}`
    return [
      [`${spelling}${joint}blob`, [toBlob]],
      [name, [fromBlob(name, kind, spelling)]],
    ]
  })
}

/** Only a selector can make a collection with a null in it. */
export function noteNullParts(type: TypeSpec, value: Uint8Array, { warnings }: Scope): void {
  if (isCollection(type) && unpackCollection(type, value).includes(NULL_PART)) {
    warnings.add(portabilityNote('Cassandra fails to give a collection that holds a null as JSON.'))
  }
}

const JSON_FUNCTIONS: Definitions = withOldNames({
  to_json: generic([ANY], ([type]) => ({
    parameters: [type],
    returns: { kind: 'text' },
    run([value], scope): Uint8Array {
      if (!value || isAbsent(value, type)) return Buffer.from('null')
      noteNullParts(type, value, scope)
      const json = typeOf(type).json(value)
      checkBuilt(json.length)
      return Buffer.from(json)
    },
  })),
  from_json: generic([fixed('text')], (_, { name, receiver }) => {
    if (!receiver) {
      throw invalid(`${name.slice('system.'.length)}() cannot be used in the selection clause of a SELECT statement`)
    }
    return strict(['text'], receiver, ([text], { warnings }) =>
      failingAs(`execution of '${name}[text]'`, () => fromJson(typeOf(receiver), asBuffer(text).toString(), warnings)),
    )
  }),
})

export const CONVERSIONS: Definitions = {
  ...JSON_FUNCTIONS,
  ...Object.fromEntries([
    ...NUMBER_KINDS.filter((to) => to !== 'counter').map((to) => casts(to, numberCasts(to))),
    casts('ascii', textCasts('ascii')),
    casts('text', [...textCasts('text'), strict(['ascii'], 'text', ([value]) => value)]),
    casts('date', TO_DATE),
    casts('timestamp', TO_TIMESTAMP),
    ...[...SCALAR_KINDS.filter((kind) => kind !== 'blob'), 'varchar' as const].flatMap(blobConversions),
  ]),
}
