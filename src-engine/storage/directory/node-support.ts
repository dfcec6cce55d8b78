import { createRequire } from 'node:module'
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads'
import { SibylError } from '../../errors'

const IN_ELECTRON = 'sibyl: in Electron'

/** better-sqlite3 13 is built for Node-API 10. On an older Node it crashes the process, without a word. */
export function checkNodeSupport(): void {
  // Electron's copy is compiled for it. A worker of Electron 25 knows that it is in one only if its parent has checked.
  if (process.versions.electron) setEnvironmentData(IN_ELECTRON, true)
  if (getEnvironmentData(IN_ELECTRON) || Number(process.versions.napi) >= 10) return
  const { version } = createRequire(__filename)('better-sqlite3/package.json') as { version: string }
  if (parseInt(version) < 13) return
  throw new SibylError(
    'unsupported',
    `This installation has better-sqlite3 ${version}, which cannot run on Node ${process.versions.node}. ` +
      'Use Node 24: in a checkout, "npm run build" puts it at .toolchain/node/bin/node.',
  )
}
