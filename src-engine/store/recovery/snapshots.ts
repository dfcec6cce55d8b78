import { existsSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path'
import { invalid } from '../../errors'
import { allTables } from '../../schema'
import { copyDirectory, isDataFile, MANIFESTS, realPath, refuseUnreplaceable, refuseUsedPlace } from '../../storage'
import { replaceDirectory } from '../../storage'
import type { FileSystem } from '../../storage'
import { checkSource, requireSound, withSource } from './check'
import type { SnapshotReport } from './model'
import type { RecoveryPlace, Source } from './source'

// All paths here are absolute.

/** A real copy, since a hard link would share the damage that a snapshot is kept against. It copies no damaged file. */
export async function snapshotDirectory(
  place: RecoveryPlace,
  directory: string,
  target: string,
): Promise<SnapshotReport> {
  refuseNesting(place.files, directory, target)
  refuseUsedPlace(place.files, target)
  return withSource(place, directory, (source) => {
    requireSound(checkSource(place, source, false), 'No snapshot was taken')
    return copySource(place, source, target)
  })
}

export async function restoreSnapshot(
  place: RecoveryPlace,
  snapshot: string,
  directory: string,
  replace: boolean,
): Promise<SnapshotReport> {
  const { files } = place
  refuseNesting(files, snapshot, directory)
  if (isDataFile(files, resolved(snapshot))) throw invalid(`${snapshot} lies among a data directory's own files`)
  refuseUnreplaceable(files, directory, replace)
  return withSource(place, snapshot, async (source) => {
    requireSound(checkSource(place, source, true), 'Nothing was restored')
    const report = await replaceDirectory(files, directory, replace, (staged) => copySource(place, source, staged))
    return { ...report, directory }
  })
}

async function copySource({ files, tick }: RecoveryPlace, source: Source, target: string): Promise<SnapshotReport> {
  const { frozen, nextSequence, logMends } = source
  const manifest = source.requireManifest()
  const state = { source: frozen, directory: frozen.directory, manifest, nextSequence, mends: logMends }
  const copied = await copyDirectory(files, state, target, async (fraction) => tick({ activity: 'Copying', fraction }))
  const sizes = [...copied, ...MANIFESTS.map((name) => frozen.sizeOf(join(frozen.directory, name)))]
  return {
    directory: target,
    tables: allTables(manifest.schema).filter(({ view }) => !view).length,
    files: sizes.length,
    bytes: sizes.reduce((sum, size) => sum + size),
  }
}

/** Throws if writing `target` would change `source`, or the files of some other data directory. */
export function refuseNesting(files: FileSystem, source: string, target: string): void {
  const way = relative(resolved(source), resolved(target))
  const isOutside = way === '..' || way.startsWith(`..${sep}`) || isAbsolute(way)
  if (!isOutside) throw invalid(`${target} must lie outside ${source}`)
  if (isDataFile(files, resolved(target))) throw invalid(`${target} lies among a data directory's own files`)
}

/** Past the links in as much of the path as exists. */
function resolved(path: string): string {
  if (existsSync(path)) return realPath(path)
  return dirname(path) === path ? path : join(resolved(dirname(path)), basename(path))
}
