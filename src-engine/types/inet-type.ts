import { invalid } from '../errors'
import type { ByteWriter } from './byte-writer'
import { toHex } from './bytes'
import { ScalarType } from './scalar-type'
import { excerpt } from './spelling'

const LONGEST_ADDRESS = 47

/** Numeric addresses only: Cassandra would also look a host name up. */
export class InetType extends ScalarType {
  constructor() {
    super('inet', true)
  }

  encode(value: unknown, out: ByteWriter): void {
    this.encodeString(value, out)
  }

  parse(text: string, out: ByteWriter): void {
    const address = text.length > LONGEST_ADDRESS ? undefined : (scanV4(text) ?? scanV6(text))
    if (!address) throw invalid(`Unable to make inet address from '${excerpt(text)}'`)
    for (const byte of unmapped(address)) out.byte(byte)
  }

  /** CQL also takes the empty string, and IPv4 with fewer parts, of which the last fills the remaining bytes. */
  override parseConstant(text: string, out: ByteWriter): void {
    if (text === '') return
    const parts = /^\d{1,10}(?:\.\d{1,10}){0,2}$/.test(text) ? text.split('.').map(Number) : []
    const last = parts.pop() ?? Infinity
    if (last >= 256 ** (4 - parts.length) || parts.some((part) => part > 255)) return this.parse(text, out)
    out.int32(parts.reduce((address, part, at) => address + part * 256 ** (3 - at), last) | 0)
  }

  validate(bytes: Uint8Array): void {
    if (![0, 4, 16].includes(bytes.length)) {
      throw invalid(`Expected 4 or 16 byte inetaddress; got ${excerpt(toHex(bytes))}`)
    }
  }

  /** IPv6 as RFC 5952 has it: the longest run of two or more zero groups becomes `::`. */
  protected read(bytes: Uint8Array, start: number, end: number): string {
    const full = spellInFull([...bytes.subarray(start, end)])
    const [longest] = (full.match(/\b0(?::0)+\b/g) ?? []).sort((a, b) => b.length - a.length)
    return longest ? full.replace(new RegExp(`(?:^|:)${longest}(?::|$)`), '::') : full
  }

  protected override spellJson(bytes: Uint8Array): string {
    return `"${spellInFull([...bytes])}"`
  }
}

function spellInFull(bytes: number[]): string {
  const address = unmapped(bytes)
  if (address.length === 4) return address.join('.')
  return Array.from({ length: 8 }, (_, at) => ((address[2 * at] << 8) | address[2 * at + 1]).toString(16)).join(':')
}

/** Cassandra takes ::ffff:1.2.3.4 for 1.2.3.4. */
function unmapped(address: number[]): number[] {
  const mapped = address.length === 16 && address.slice(0, 12).every((byte, at) => byte === (at < 10 ? 0 : 0xff))
  return mapped ? address.slice(12) : address
}

function scanV4(text: string): number[] | undefined {
  if (!/^\d{1,3}(?:\.\d{1,3}){3}$/.test(text)) return undefined
  const bytes = text.split('.').map(Number)
  return bytes.every((byte) => byte <= 255) ? bytes : undefined
}

function scanV6(text: string): number[] | undefined {
  const halves = text.replace(/^\[(.*)\]$/, '$1').split('::')
  const [head, tail] = halves.map((half, at) => scanGroups(half, at === halves.length - 1))
  if (halves.length === 1) return head?.length === 16 ? head : undefined
  if (halves.length > 2 || !head || !tail || head.length + tail.length >= 16) return undefined
  return [...head, ...new Array<number>(16 - head.length - tail.length).fill(0), ...tail]
}

function scanGroups(text: string, endsAddress: boolean): number[] | undefined {
  const groups = text === '' ? [] : text.split(':')
  const dotted = endsAddress ? scanV4(groups.at(-1) ?? '') : undefined
  if (dotted) groups.pop()
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return undefined
  return [...groups.flatMap((group) => [parseInt(group, 16) >> 8, parseInt(group, 16) & 0xff]), ...(dotted ?? [])]
}
