import { readdirSync, readlinkSync, realpathSync } from 'node:fs'

/** The files under a folder that this process has open, deleted ones too. Only Linux can tell. */
export function openFilesUnder(folder: string) {
  const descriptors = process.platform === 'linux' ? readdirSync('/proc/self/fd') : []
  return descriptors.map(targetOf).filter((path) => path.startsWith(realpathSync(folder)))
}

function targetOf(descriptor: string) {
  try {
    return readlinkSync(`/proc/self/fd/${descriptor}`)
  } catch {
    // That of the listing itself is gone by now.
    return ''
  }
}
