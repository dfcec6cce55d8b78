import { parseTypeText } from '../../cql'
import { SibylError } from '../../errors'
import { EMPTY_SCHEMA, resolveType } from '../../schema'
import { ByteWriter, typeOf, type CqlType, type TypeSpec } from '../../types'
import type { ValueKind } from './records'

/** The CQL type that an SQLite column is declared with, for as long as each value reads back from it unchanged. */
export class DeclaredType {
  private type: CqlType | undefined
  private readonly out: ByteWriter = new ByteWriter()

  constructor(declared: string) {
    this.type = parseDeclared(declared)
  }

  get spec(): TypeSpec | undefined {
    return this.type?.spec
  }

  add(text: string, kind: ValueKind | undefined): void {
    if (this.type && text !== '' && !this.readsBack(this.type, text, kind)) this.type = undefined
  }

  private readsBack(type: CqlType, text: string, kind: ValueKind | undefined): boolean {
    if (type.spec.kind === 'boolean') return text === '0' || text === '1'
    if (type.spec.kind === 'blob') return kind === 'blob'
    this.out.length = 0
    try {
      type.parse(text, this.out)
    } catch (error) {
      if (error instanceof SibylError) return false
      throw error
    }
    const back = type.format(this.out.written())
    const isFloating = type.spec.kind === 'float' || type.spec.kind === 'double'
    return back === text || (isFloating && kind === 'number' && /[.e]/.test(text) && Number(back) === Number(text))
  }
}

/** An export may add TEXT or BLOB, for the column's affinity. SQLite's own TEXT holds dates too, and its FLOAT doubles. */
function parseDeclared(declared: string): CqlType | undefined {
  if (/^(?:text|varchar|float|counter|)$/i.test(declared)) return undefined
  try {
    return typeOf(resolveType(EMPTY_SCHEMA, undefined, parseTypeText(declared.replace(/ (?:TEXT|BLOB)$/, ''))))
  } catch (error) {
    if (error instanceof SibylError) return undefined
    throw error
  }
}
