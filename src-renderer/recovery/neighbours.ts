import { parentOf } from '../common'
import { api } from '../host'

/** The folders beside a directory. They serve only to suggest, so a parent that cannot be read has none. */
export function neighboursOf(directory: string): Promise<string[]> {
  return api.listFolders({ path: parentOf(directory) }).then(
    ({ folders }) => folders.map(({ path }) => path),
    () => [],
  )
}

/** Where a typed path leads. A bare name lies beside the directory. */
export async function locateBeside(directory: string, typed: string): Promise<string> {
  return (await api.locateFile({ folder: parentOf(directory), name: typed.trim() })).path
}
