import { invalid } from '../../errors'
import type { Binary } from '../../storage'

/** Where a page ended. It names a key and no file, so it stays right across flushes, compactions and restarts. */
export interface PagePosition {
  /** Which of the statement's key ranges. */
  readonly range: number
  /** The last row that was returned. */
  readonly key: Binary
  readonly returned: number
  readonly returnedFromPartition: number
}

export function encodePosition({ range, key, returned, returnedFromPartition }: PagePosition): string {
  return [range, returned, returnedFromPartition, Buffer.from(key, 'latin1').toString('base64url')].join('.')
}

export function decodePosition(state: string): PagePosition {
  const match = /^(\d{1,15})\.(\d{1,15})\.(\d{1,15})\.([\w-]*)$/.exec(state)
  if (!match) throw invalid('Invalid value for the paging state')
  const [range, returned, returnedFromPartition] = match.slice(1, 4).map(Number)
  return { range, returned, returnedFromPartition, key: Buffer.from(match[4], 'base64url').toString('latin1') }
}
