import { ByteWriter, isComposite, isText, typeOf } from '../../types'
import type { TypeSpec } from '../../types'
import { toBinary } from '../binary'
import type { Binary } from '../binary'

// Statistics hold values in their *sort form*, which sorts as plain bytes. Only scalars have one.

const scratch = new ByteWriter()

export function hasSortForm(type: TypeSpec): boolean {
  return !isComposite(type) && type.kind !== 'duration'
}

/** Whether a value is its own sort form. If not, its type's ordered form is. */
export function sortsAsStored(type: TypeSpec): boolean {
  return isText(type) || type.kind === 'blob'
}

export function sortForm(type: TypeSpec, value: Uint8Array): Binary {
  if (sortsAsStored(type)) return toBinary(value)
  scratch.length = 0
  typeOf(type).writeOrdered(value, 0, value.length, scratch)
  return toBinary(scratch.bytes, 0, scratch.length)
}
