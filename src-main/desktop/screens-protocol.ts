import { net, protocol } from 'electron'
import { join, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { CONTENT_SECURITY_POLICY } from '../workbench'

const SCHEME = 'sibyl'

/** The screens have an origin of their own, because a `file:` page may read other files. */
export const SCREENS_URL: string = `${SCHEME}://workbench/index.html`

/** Call before the app is ready. */
export function registerScreensScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
}

export function serveScreens(): void {
  const root = join(__dirname, '../renderer')
  protocol.handle(SCHEME, async (request: Request): Promise<Response> => {
    const file = join(root, new URL(request.url).pathname)
    const found = file.startsWith(root + sep) && (await net.fetch(pathToFileURL(file).href).catch(() => undefined))
    if (!found) return new Response('Not found.', { status: 404 })
    const headers = new Headers(found.headers)
    headers.set('Content-Security-Policy', CONTENT_SECURITY_POLICY)
    return new Response(found.body, { headers })
  })
}
