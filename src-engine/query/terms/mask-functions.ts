import { createHash } from 'node:crypto'
import { invalid } from '../../errors'
import { asBuffer } from '../../storage'
import { checkBuilt, gather, isCollection, isText, packFields, packVector, partSpecs } from '../../types'
import type { ScalarKind, TypeSpec } from '../../types'
import { intBytes, isNumber, readInteger, WIDTHS } from './numbers'
import { generic } from './overload'
import type { Definition, Definitions, Parameter } from './overload'
import { ANY, ANY_OR_RECEIVER, fixed, optional } from './parameters'
import type { Value } from './scope'
import { firstTimeuuid } from './time-functions'

const INT: TypeSpec = { kind: 'int' }
const TEXT: TypeSpec = { kind: 'text' }

/** How many zero bytes spell the type's zero, where its width does not tell. */
const ZERO_BYTES: Readonly<Partial<Record<ScalarKind, number>>> = {
  boolean: 1,
  varint: 1,
  duration: 3,
  inet: 4,
  decimal: 5,
  time: 8,
  timestamp: 8,
  uuid: 16,
}

/** Node's names by Java's. */
const HASHES: ReadonlyMap<string, string> = new Map([
  ['MD5', 'md5'],
  ['SHA', 'sha1'],
  ['SHA1', 'sha1'],
  ...[1, 224, 256, 384, 512].map((bits) => [`SHA-${bits}`, `sha${bits}`] as const),
  ...[224, 256].map((bits) => [`SHA-512/${bits}`, `sha512-${bits}`] as const),
  ...[224, 256, 384, 512].map((bits) => [`SHA3-${bits}`, `sha3-${bits}`] as const),
])

function defaultMask(type: TypeSpec): Uint8Array {
  if (isCollection(type)) return intBytes(0)
  if (type.kind === 'tuple' || type.kind === 'udt') return packFields(gather(partSpecs(type), defaultMask))
  if (type.kind === 'vector') {
    const element = defaultMask(type.element)
    checkBuilt(type.dimension * element.length)
    return packVector(type, Array(type.dimension).fill(element))
  }
  if (type.kind === 'date') return intBytes(2 ** 31)
  if (type.kind === 'timeuuid') return firstTimeuuid(0n)
  if (isText(type)) return Buffer.from('****')
  return Buffer.alloc(ZERO_BYTES[type.kind] ?? (isNumber(type) ? WIDTHS[type.kind] : 0))
}

function hash([value, algorithm]: readonly Value[]): Value {
  const name = algorithm ? asBuffer(algorithm).toString() : 'SHA-256'
  const known = HASHES.get(name.toUpperCase())
  if (!known) throw invalid(`Hash algorithm not found: ${name}`)
  return value && createHash(known).update(value).digest()
}

/** Positions count UTF-16 units, as in Cassandra. */
function partial(masks: 'inner' | 'outer'): Definition {
  const parameters = [fixed('text', '[text|varchar|ascii]'), fixed('int'), fixed('int'), optional(fixed('text'))]
  return generic(parameters, ([type], { name, args }) => ({
    parameters: [type, INT, INT, TEXT].slice(0, args.length),
    returns: type,
    run([value, first, last, paddingBytes]): Value {
      const padding = paddingBytes ? asBuffer(paddingBytes).toString() : '*'
      if (padding.length !== 1) {
        throw invalid(
          `The padding argument for function ${name} should be single-character, but '${padding}' has ${padding.length} characters.`,
        )
      }
      if (!value) return null
      const [head, tail] = [first, last].map((count) => (count?.length ? Number(readInteger(count)) : 0))
      const text = asBuffer(value).toString()
      const from = Math.max(head, 0)
      const to = Math.max(from, text.length - tail)
      const masked = [text.slice(0, from), text.slice(from, to), text.slice(to)].map((part, place) =>
        (place === 1) === (masks === 'inner') ? padding.repeat(part.length) : part,
      )
      const unspellable = type.kind === 'ascii' ? /\P{ASCII}/gu : /\p{Surrogate}/gu
      return Buffer.from(masked.join('').replace(unspellable, '?'))
    },
  }))
}

const SAME_AS_FIRST: Parameter = { label: 'any', infer: (_, { args, receiver }) => args[0].preferred() ?? receiver }

export const MASK_FUNCTIONS: Definitions = {
  mask_null: generic([ANY], (parameters) => ({ parameters, returns: parameters[0], run: () => null })),
  mask_default: generic([ANY], ([type]) => ({ parameters: [type], returns: type, run: () => defaultMask(type) })),
  mask_replace: generic([ANY_OR_RECEIVER, SAME_AS_FIRST], (parameters) => ({
    parameters,
    returns: parameters[0],
    run: ([, replacement]) => replacement,
  })),
  mask_inner: partial('inner'),
  mask_outer: partial('outer'),
  mask_hash: generic([ANY, optional(fixed('text'))], ([type], { args }) => ({
    parameters: [type, TEXT].slice(0, args.length),
    returns: { kind: 'blob' },
    run: hash,
  })),
}
