import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

export type Admission = { readonly path: string; readonly refusal?: undefined } | { readonly refusal: string }

/**
 * Decides whether a request comes from the workbench's own page at `home`, whose path is the token. A token in the
 * path reaches no other program, whereas a cookie is sent to every port of its host.
 * Gives the rest of the request's path, from its slash.
 */
export function admit({ headers, url = '' }: IncomingMessage, home: URL): Admission {
  // A site that points its own name at 127.0.0.1 still sends that name.
  if (headers.host !== home.host) return { refusal: `Sibyl answers only at ${home.host}.` }
  // A browser leaves Origin out of a plain page load, but never out of a WebSocket.
  if ((headers.origin !== undefined || headers.upgrade !== undefined) && headers.origin !== home.origin) {
    return { refusal: 'Sibyl answers only its own page.' }
  }
  const expected = Buffer.from(home.pathname)
  const given = Buffer.from(url).subarray(0, expected.length)
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
    return { refusal: 'This address lacks the token of this launch. Use the whole address that "sibyl open" printed.' }
  }
  return { path: url.slice(home.pathname.length - 1) }
}
