import type { Command } from 'commander'
import { existsSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { invalid, misconfigured, SibylError } from '../../src-engine/errors'
import { countOf, listOf } from '../../src-engine/plan'
import { printable } from '../../src-engine/plan/show'
import { MANIFEST } from '../../src-engine/storage/directory/file-names'
import { unconfirmed, type CopyRequest, type Direction } from '../cluster/copy/model'
import { copyOnWorker, previewOnWorker, type CopyControl, type CopyEnds } from '../cluster/copy/on-worker'
import { clusterSettingsShape } from '../cluster/settings'
import { UNHEARD } from '../workbench/connection'
import { connectToDirectory } from '../workbench/directory-connection'
import { ask } from './ask'
import type { CopyOptions } from './copy-commands'
import { previewLines, resultLines, resumeLines, troubleLines } from './copy-report'
import { writeOut } from './output'
import { StatusLine } from './status-line'
import { stopSignal } from './stop-signal'

export async function runCopy(
  direction: Direction,
  path: string,
  keyspace: string,
  options: CopyOptions,
  command: Command,
): Promise<void> {
  const { host, dc, user, tls, ca, consistency, confirm, preview: previewOnly, yes, ...rest } = options
  const given = { name: host.join(','), contactPoints: host, dataCentre: dc, user, tls, caFile: ca, consistency }
  const { data: settings, error } = clusterSettingsShape.safeParse({ ...given, readOnly: direction === 'pull' })
  if (!settings) return command.error(`error: ${error.issues.at(-1)?.message}`)
  const password = user === undefined ? undefined : await passwordOf(user)
  const request: CopyRequest = { ...rest, keyspace, confirmed: confirm }
  const status = new StatusLine(process.stderr)
  const job = {
    direction,
    request,
    status,
    control: { signal: stopSignal(), onProgress: status.progress.bind(status) },
  }

  const inDirectory = async (
    folder: string,
    create: boolean,
    use: (ends: CopyEnds) => Promise<void>,
  ): Promise<void> => {
    const directory = await connectToDirectory(folder, create, UNHEARD)
    await use({ settings, password, directory }).finally(() => (status.clear(), directory.close()))
  }
  if (direction === 'pull' && !existsSync(join(path, MANIFEST))) {
    // No directory is made for a preview, or for a pull that cannot start: an empty one stands in until that is known.
    const standIn = await mkdtemp(join(tmpdir(), 'sibyl-'))
    await inDirectory(standIn, true, (ends) => look(job, ends, previewOnly)).finally(() =>
      rm(standIn, { recursive: true }),
    )
    if (!previewOnly) await inDirectory(path, true, (ends) => copy(job, ends))
    return
  }
  await inDirectory(path, false, async (ends) => {
    await look(job, ends, previewOnly)
    if (previewOnly) return
    if (direction === 'push' && !yes && process.stdin.isTTY) {
      const answer = await ask(`Push to ${settings.name}? [y/N] `)
      if (!/^y(es)?$/i.test(answer.trim())) throw new SibylError('cancelled', 'Nothing was pushed')
    }
    await copy(job, ends)
  })
}

interface Job {
  readonly direction: Direction
  readonly request: CopyRequest
  readonly control: CopyControl
  readonly status: StatusLine
}

async function print(status: StatusLine, lines: readonly string[]): Promise<void> {
  status.clear()
  await writeOut(process.stdout, lines.map((line) => `${printable(line)}\n`).join(''))
}

/** Fails if the copy would be refused. A preview alone fails only for a conflict. */
async function look(
  { direction, request, control, status }: Job,
  ends: CopyEnds,
  alone: boolean = false,
): Promise<void> {
  const preview = await previewOnWorker(direction, request, ends, control)
  if (alone || direction === 'push') await print(status, previewLines(preview, request))
  if (preview.conflicts.length > 0) throw invalid(`${preview.conflicts.join('. ')}. Nothing was changed`)
  if (alone) return
  for (const line of resumeLines(preview, direction)) status.say(line)
  const names = unconfirmed(preview.tables, request)
  if (names.length === 0) return
  const has = names.length > 1 ? 'have' : 'has'
  throw invalid(
    `${listOf(names)} already ${has} rows at the target. To write there too, add --confirm ${names.join(',')}`,
  )
}

async function copy({ direction, request, control, status }: Job, ends: CopyEnds): Promise<void> {
  const result = await copyOnWorker(direction, request, ends, control)
  await print(status, resultLines(result))
  for (const line of troubleLines(result)) status.say(line)
  if (result.doubtful.length === 0) return
  throw new SibylError(
    'timeout',
    `The counters or lists of ${countOf(result.doubtful.length, 'row')} got no answer, and have not arrived so far. ` +
      'They were not sent again. Once the cluster is quiet, run the same command with --resend',
  )
}

async function passwordOf(user: string): Promise<string> {
  const password = process.env.SIBYL_CLUSTER_PASSWORD
  if (password !== undefined) return password
  if (process.stdin.isTTY) return ask(`Password for ${printable(user)}: `, { hidden: true })
  throw misconfigured('With --user, set SIBYL_CLUSTER_PASSWORD, or run this at a terminal to be asked')
}
