import type { Command } from 'commander'
import { SibylError } from '../../src-engine/errors'
import { printable } from '../../src-engine/plan/show'
import type { RecoveryAnswer, RecoveryCall, RecoveryRequest } from '../../src-engine/query/calls/recovery-api'
import { runRecovery } from '../../src-engine/threads/recovery-client'
import { writeOut } from './output'
import { checkLines, salvageLines, snapshotLine } from './recovery-report'
import { StatusLine } from './status-line'
import { stopSignal } from './stop-signal'

const FAILED = 1

export function addRecoveryCommands(program: Command): void {
  program
    .command('check')
    .description('verify every checksum, and each index and view against its table; it changes nothing')
    .argument('<dir>', 'a data directory, open or not, or a snapshot')
    .action(async (path: string): Promise<void> => {
      const report = await watched('checkDirectory', { path })
      if (!report.sound) process.exitCode = FAILED
      await print(checkLines(report))
    })

  program
    .command('salvage')
    .description('copy what is readable of a damaged directory to a new one, and say what is lost')
    .argument('<dir>', 'a data directory, which is not changed')
    .argument('<new>', 'an empty or new folder')
    .action(async (path: string, to: string): Promise<void> => {
      await print(salvageLines(await watched('salvageDirectory', { path, to })))
    })

  program
    .command('snapshot')
    .description('copy a directory as it is at one moment, also while it is open')
    .argument('<dir>', 'a data directory')
    .argument('<to>', 'an empty or new folder')
    .action(async (path: string, to: string): Promise<void> => {
      await print([snapshotLine('Saved', await watched('snapshotDirectory', { path, to }))])
    })

  program
    .command('restore')
    .description('check a snapshot, and make a directory hold what it does')
    .argument('<snapshot>', 'a snapshot, which is not changed')
    .argument('<dir>', 'an empty or new folder or, with --replace, a data directory that is not open')
    .option('--replace', 'delete all that the data directory holds now')
    .action(runRestore)
}

async function runRestore(snapshot: string, path: string, { replace = false }: { replace?: boolean }): Promise<void> {
  try {
    await print([snapshotLine('Restored', await watched('restoreSnapshot', { snapshot, path, replace }))])
  } catch (error) {
    if (replace || !(error instanceof SibylError && error.code === 'already-exists')) throw error
    throw new SibylError(error.code, `${error.message}. Add --replace for that, or name a new folder.`)
  }
}

function watched<Call extends RecoveryCall>(call: Call, request: RecoveryRequest<Call>): Promise<RecoveryAnswer<Call>> {
  const status = new StatusLine(process.stderr)
  const control = { signal: stopSignal(), onProgress: status.progress.bind(status) }
  return runRecovery(call, request, control)
    .catch((error: unknown) => {
      const isCancelled = error instanceof SibylError && error.code === 'cancelled'
      throw isCancelled ? new SibylError('cancelled', 'Cancelled. No data was changed.') : error
    })
    .finally(() => status.clear())
}

async function print(lines: readonly string[]): Promise<void> {
  await writeOut(process.stdout, lines.map((line) => `${printable(line)}\n`).join(''))
}
