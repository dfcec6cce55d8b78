import { basename, join } from 'node:path'
import { damageOf, SibylError, toErrorData } from '../../errors'
import { allTables } from '../../schema'
import { COPY_FOLDER, COPY_RECORD, decodeText, FrozenDirectory, LOG_FOLDER, MANIFEST, MANIFESTS } from '../../storage'
import { describeMend, readWholeFile, SETTINGS } from '../../storage'
import { readSettings } from '../settings'
import { SALVAGE_OR_RESTORE, TableCheck } from './check-tables'
import type { CheckReport, DamageFinding } from './model'
import { Source } from './source'
import type { RecoveryPlace } from './source'

/** Runs a task on a directory as it is now, be it open elsewhere or not. `directory` is absolute. */
export async function withSource<T>(
  { files, tick }: RecoveryPlace,
  directory: string,
  task: (source: Source) => T | Promise<T>,
): Promise<T> {
  tick({ activity: 'Reading the manifest and the commit log' })
  const frozen = new FrozenDirectory(files, directory)
  try {
    return await task(new Source(frozen))
  } finally {
    frozen.close()
  }
}

export function checkDirectory(place: RecoveryPlace, directory: string): Promise<CheckReport> {
  return withSource(place, directory, (source) => checkSource(place, source, true))
}

/** Unless it is `thorough`, it verifies only checksums. */
export function checkSource(place: RecoveryPlace, source: Source, thorough: boolean): CheckReport {
  const { frozen, manifest } = source
  const { directory } = frozen
  const tableCheck = manifest && new TableCheck(place, source, manifest, thorough)
  tableCheck?.run()
  const findings = [
    ...manifestFindings(source),
    ...logFindings(source),
    ...mendFindings(source),
    ...(tableCheck?.findings ?? []),
    ...(thorough ? [...copyFindings(source), ...settingsFindings(source)] : []),
  ]
  const others = [
    ...MANIFESTS.map((name) => join(directory, name)),
    ...frozen.list(join(directory, LOG_FOLDER)).map(({ name }) => join(directory, LOG_FOLDER, name)),
  ]
  const { files = 0, bytes = 0, rows = 0 } = tableCheck?.totals ?? {}
  const all = manifest ? allTables(manifest.schema) : []
  const views = all.filter(({ view }) => view).length
  return {
    directory,
    sound: findings.every(({ severity }) => severity === 'note'),
    findings,
    files: files + others.length,
    bytes: others.reduce((sum, path) => sum + frozen.sizeOf(path), bytes),
    tables: all.length - views,
    indexes: all.reduce((sum, { indexes }) => sum + indexes.length, 0),
    views,
    rows,
  }
}

/** `refusal` starts the message. */
export function requireSound({ directory, findings }: CheckReport, refusal: string): void {
  const faults = findings.filter(({ severity }) => severity !== 'note')
  if (faults.length === 0) return
  const [{ file, problem }] = faults
  const more = faults.length > 1 ? ` There are ${faults.length - 1} more findings.` : ''
  throw new SibylError(
    'corrupt',
    `${refusal}. ${join(directory, file ?? '')}: ${problem}${more} Run "sibyl check" on ${directory} for what to do.`,
  )
}

function manifestFindings(source: Source): DamageFinding[] {
  return source.manifestDamage.map(({ file, cause }) => {
    const found = { file: source.nameOf(file), problem: `It is damaged: ${cause}.` }
    if (!source.manifest) {
      return { ...found, severity: 'lost', remedy: 'Restore a snapshot. No other file has the schema.' }
    }
    if (basename(file) === MANIFEST) {
      return {
        ...found,
        severity: 'lost',
        remedy: 'Run "sibyl salvage". It reads the spare manifest, and loses nothing.',
      }
    }
    return {
      ...found,
      severity: 'rebuildable',
      remedy: 'Delete it. It is written anew when the directory is next opened.',
    }
  })
}

function logFindings(source: Source): DamageFinding[] {
  const losesWrites = source.logDamage.some(({ lost }) => lost)
  return source.logDamage.map(({ file, cause }) => ({
    severity: 'lost',
    file: source.nameOf(file),
    problem: `It is damaged: ${cause}.`,
    remedy: losesWrites ? SALVAGE_OR_RESTORE : 'Run "sibyl salvage", which loses no write to this.',
  }))
}

function mendFindings(source: Source): DamageFinding[] {
  return source.logMends.map((mend) => ({
    severity: 'note',
    file: source.nameOf(mend.file),
    problem: describeMend(mend),
    remedy: 'Opening the directory puts it right, and no write is lost.',
  }))
}

function copyFindings({ frozen }: Source): DamageFinding[] {
  const folder = join(frozen.directory, COPY_FOLDER)
  return frozen.list(folder).flatMap(({ name }) => {
    try {
      const path = join(folder, name)
      if (name.endsWith('.progress')) decodeText(COPY_RECORD, path, readWholeFile(frozen, path), () => undefined)
      return []
    } catch (error) {
      const problem = `It is damaged: ${damageOf(error)?.cause ?? toErrorData(error).message}.`
      const remedy = 'Delete it. The pull or push that it belongs to then starts again.'
      return [{ severity: 'rebuildable', file: `${COPY_FOLDER}/${name}`, problem, remedy }]
    }
  })
}

export function settingsFindings({ frozen }: Source): DamageFinding[] {
  try {
    readSettings(frozen, frozen.directory)
    return []
  } catch (error) {
    const problem = `${toErrorData(error).message}.`
    return [{ severity: 'rebuildable', file: SETTINGS, problem, remedy: 'Correct it, or delete it for the defaults.' }]
  }
}
