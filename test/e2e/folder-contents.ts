import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export function contents(directory: string) {
  return readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => [name, statSync(join(directory, name)).isFile() && readFileSync(join(directory, name), 'hex')])
}

/** Inverts eight bytes, which is past mending. */
export function spoil(path: string, offset: number) {
  writeFileSync(
    path,
    readFileSync(path).map((byte, at) => (at >= offset && at < offset + 8 ? ~byte : byte)),
  )
}
