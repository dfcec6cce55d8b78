import { SibylError } from '../../src-engine/errors'

export function fileError(
  path: string,
  access: 'read' | 'written',
  { code, message }: NodeJS.ErrnoException,
): SibylError {
  const causes: Readonly<Record<string, string>> = {
    ENOENT: access === 'read' ? 'does not exist' : 'cannot be written: its folder does not exist',
    ENOTDIR: 'is not a folder, or lies inside a file',
    EISDIR: 'is a folder',
    EACCES: `cannot be ${access}: permission denied`,
  }
  return new SibylError('io', `${path} ${causes[code ?? ''] ?? `cannot be ${access}: ${message}`}`)
}
