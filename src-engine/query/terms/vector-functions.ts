// Each step rounds to a float, and sums are grouped as in Cassandra, so that scores agree to the last bit.
import { invalid } from '../../errors'
import { asBuffer } from '../../storage'
import type { TypeSpec, VectorSpec } from '../../types'
import type { Argument } from './assignment'
import { floatBytes } from './numbers'
import { generic, strict } from './overload'
import type { Definition, Definitions, Parameter } from './overload'

const { fround } = Math
const BLOCK = 8

function readVector(value: Uint8Array): Float32Array {
  const bytes = asBuffer(value)
  return new Float32Array(bytes.length / 4).map((_, place) => bytes.readFloatBE(4 * place))
}

/** Adds in blocks from `from` to `to`, and one by one outside them. */
function sum(terms: Float32Array, from: number = 0, to: number = 0): number {
  let total = 0
  for (let at = 0; at < terms.length;) {
    let block = 0
    for (const end = at + (at >= from && at < to ? BLOCK : 1); at < end; at++) block = fround(block + terms[at])
    total = fround(total + block)
  }
  return total
}

function products(a: Float32Array, b: Float32Array): Float32Array {
  return a.map((value, place) => value * b[place])
}

function cosine(a: Float32Array, b: Float32Array): number {
  if ([a, b].some((vector) => vector.every((value) => value === 0))) {
    throw invalid("Function system.similarity_cosine doesn't support all-zero vectors.")
  }
  return fround(1 + fround(sum(products(a, b)) / Math.sqrt(sum(products(a, a)) * sum(products(b, b))))) / 2
}

function dotProduct(a: Float32Array, b: Float32Array): number {
  return fround(1 + sum(products(a, b), a.length % BLOCK, a.length)) / 2
}

function euclidean(a: Float32Array, b: Float32Array): number {
  const gaps = a.map((value, place) => value - b[place])
  return 1 / fround(1 + sum(products(gaps, gaps), 0, a.length - (a.length % BLOCK)))
}

function ownType(argument: Argument): TypeSpec | undefined {
  const { dimension } = argument
  if (dimension === 0) throw invalid('vectors may only have positive dimensions; given 0')
  return dimension ? { kind: 'vector', element: { kind: 'float' }, dimension } : argument.preferred()
}

function vector(other: number): Parameter {
  return {
    label: 'vector<float, n>',
    infer: (argument, { args, receiver }) => ownType(argument) ?? receiver ?? ownType(args[other]),
    requires: (type) =>
      type.kind === 'vector' && type.element.kind === 'float' ? undefined : 'a float vector argument',
  }
}

function similarity(score: (a: Float32Array, b: Float32Array) => number): Definition {
  return generic([vector(1), vector(0)], (types) => {
    const [first, second] = types as VectorSpec[]
    if (first.dimension !== second.dimension) throw invalid('All arguments must have the same vector dimensions')
    return strict(types, 'float', ([a, b]) => floatBytes('float', score(readVector(a), readVector(b))))
  })
}

export const VECTOR_FUNCTIONS: Definitions = {
  similarity_cosine: similarity(cosine),
  similarity_dot_product: similarity(dotProduct),
  similarity_euclidean: similarity(euclidean),
}
