import type { CqlType } from '../types'

/** Rows that a statement makes up itself, such as a DESCRIBE's, or a conditional write's `[applied]`. */
export interface Tabular {
  readonly columns: readonly { readonly name: string; readonly type: CqlType }[]
  readonly rows: readonly (readonly (Uint8Array | null)[])[]
}
