import { protocol } from 'electron'
import { lookup } from 'mrmime'
import { readFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { CONTENT_SECURITY_POLICY } from '../workbench'

const SCHEME = 'sibyl'

/** The screens have an origin of their own, because a `file:` page may read other files. */
export const SCREENS_URL: string = `${SCHEME}://workbench/index.html`

/** Call before the app is ready. */
export function registerScreensScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
}

/** Node reads the files, so that the fuse which takes `file:` URLs' privileges away has no bearing on them. */
export function serveScreens(): void {
  const root = join(__dirname, '../renderer')
  protocol.handle(SCHEME, async (request: Request): Promise<Response> => {
    const file = join(root, new URL(request.url).pathname)
    const bytes = file.startsWith(root + sep) && (await readFile(file).catch(() => undefined))
    if (!bytes) return new Response('Not found.', { status: 404 })
    const type = lookup(file) ?? 'application/octet-stream'
    return new Response(bytes, {
      headers: {
        'Content-Type': type,
        'Content-Security-Policy': CONTENT_SECURITY_POLICY,
        'X-Content-Type-Options': 'nosniff',
      },
    })
  })
}
