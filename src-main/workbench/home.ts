import envPaths from 'env-paths'
import { resolve } from 'node:path'

/** Where both hosts keep recent directories, history, settings and the sample database. */
export function homeDirectory(): string {
  return resolve(process.env.SIBYL_HOME || envPaths('sibyl', { suffix: '' }).data)
}
