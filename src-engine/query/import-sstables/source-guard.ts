import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { realPath } from '../../storage'
import { placeOf } from './place'

/** The one spelling of an absolute path, also where its end does not exist. */
export function canonicalPath(path: string): string {
  try {
    return realPath(path)
  } catch {
    return dirname(path) === path ? path : join(canonicalPath(dirname(path)), basename(path))
  }
}

/** Also where the two are one. */
export function liesWithin(path: string, folder: string): boolean {
  const way = relative(canonicalPath(resolve(folder)), canonicalPath(resolve(path)))
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** Why a data directory may not lie where it does: it would be written among files that are only to be read. */
export function directoryFault(directory: string, sources: readonly string[]): string | undefined {
  const holder = sources
    .map((source) => placeOf(canonicalPath(resolve(source)))?.home ?? source)
    .find((source) => liesWithin(directory, source))
  return (
    holder &&
    `The data directory ${resolve(directory)} lies within ${resolve(holder)}, which is only to be read. Choose one outside it.`
  )
}
