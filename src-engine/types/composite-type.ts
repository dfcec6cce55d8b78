import type { ByteWriter } from './byte-writer'
import type { CompositeSpec, CqlType, CqlValue } from './cql-type'
import { isComposite, isText, typeName } from './type-spec'

export type TextParser = Pick<CqlType, 'parse'>

export interface PartType extends CqlType {
  /** Throws unless the bytes are a value of this type. */
  validate(bytes: Uint8Array): void
}

const NO_BYTES = new Uint8Array(0)

/** What collections, tuples, user types and vectors share. */
export abstract class CompositeType<Spec extends CompositeSpec = CompositeSpec> implements PartType {
  readonly name: string

  /** `partTypes` follow `partSpecs`. */
  constructor(
    readonly spec: Spec,
    protected readonly partTypes: readonly PartType[],
  ) {
    this.name = typeName(spec)
  }

  abstract decode(bytes: Uint8Array, start: number, end: number): CqlValue
  abstract encode(value: unknown, out: ByteWriter): void
  /** `parsers` stand in for `partTypes`. */
  abstract parseWith(parsers: readonly TextParser[], text: string, out: ByteWriter): void
  abstract validate(bytes: Uint8Array): void
  abstract format(bytes: Uint8Array): string
  abstract literal(bytes: Uint8Array): string
  abstract json(bytes: Uint8Array, exact?: boolean): string
  abstract writeOrdered(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void

  parse(text: string, out: ByteWriter): void {
    this.parseWith(this.partTypes, text, out)
  }

  /** As a literal, so that text is quoted, but for the decimals that no constant can spell. */
  protected formatPart(type: CqlType, part: Uint8Array): string {
    const isDecimal = type.spec.kind === 'decimal' && part.length > 0
    return isDecimal || isComposite(type.spec) ? type.format(part) : type.literal(part)
  }

  /** Reads what `formatPart` writes, without its quotes. That may be a zero-length value, as in `blobAsInt(0x)`. */
  protected parsePart(parsers: readonly TextParser[], place: number, text: string, out: ByteWriter): void {
    const type = this.partTypes[place]
    const isEmpty = text.startsWith('blobAs') && !isText(type.spec) && text === type.literal(NO_BYTES)
    if (isEmpty) type.validate(NO_BYTES)
    else parsers[place].parse(text, out)
  }
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && [null, Object.prototype].includes(Object.getPrototypeOf(value))
}
