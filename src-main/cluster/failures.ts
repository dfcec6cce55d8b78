import driver from 'cassandra-driver'
import { misconfigured, SibylError, type ErrorCode } from '../../src-engine/errors'
import { parseContactPoint, type ClusterSettings } from './settings'

const { errors } = driver
const { responseErrorCodes: codes } = driver.types

/** The statement was refused before it changed anything. */
const REFUSALS: ReadonlyMap<number, ErrorCode> = new Map([
  [codes.syntaxError, 'syntax'],
  [codes.invalid, 'invalid'],
  [codes.configError, 'config'],
  [codes.alreadyExists, 'already-exists'],
  [codes.functionFailure, 'function-failure'],
  [codes.unauthorized, 'unauthorized'],
  [codes.unavailableException, 'unreachable'],
  [codes.isBootstrapping, 'unreachable'],
])

export const MAY_HAVE_APPLIED = 'It may or may not have been applied, so check before you run it again'

interface SocketFault extends Error {
  readonly code?: unknown
  readonly isSocketError?: boolean
  /** Where its names do not fit. */
  readonly cert?: { readonly subjectaltname?: string }
}

/** Whether the request went to no node at all. */
export function wasNotSent(error: unknown): boolean {
  return error instanceof errors.NoHostAvailableError
}

/** Whether the socket closed while the request was on its way, or its answer. */
export function wasCut(error: unknown): boolean {
  return (error as SocketFault).isSocketError === true
}

/** Why a statement failed. `writes` is whether it could have changed something. */
export function statementFailure(error: unknown, settings: ClusterSettings, writes: boolean): SibylError {
  if (error instanceof SibylError) return error
  if (wasNotSent(error)) return connectFailure(error, settings)
  const { message } = error as Error
  const uncertain = (code: ErrorCode, text: string): SibylError =>
    new SibylError(code, writes ? `${text.replace(/\.$/, '')}. The statement was sent. ${MAY_HAVE_APPLIED}` : text)
  if (wasCut(error)) return uncertain('unreachable', `The connection to ${settings.name} was lost`)
  if (error instanceof errors.OperationTimedOutError) {
    return uncertain('timeout', `${settings.name} did not answer in time (${message})`)
  }
  if (!(error instanceof errors.ResponseError)) return uncertain('io', `The driver failed: ${message}`)
  const refusal = REFUSALS.get(error.code)
  if (refusal) return new SibylError(refusal, message)
  const timedOut = error.code === codes.readTimeout || error.code === codes.writeTimeout
  return timedOut ? uncertain('timeout', message) : uncertain('io', `The cluster failed: ${message}`)
}

/** Why no connection came about. */
export function connectFailure(error: unknown, settings: ClusterSettings): SibylError {
  if (error instanceof SibylError) return error
  const { name, dataCentre, contactPoints } = settings
  const { message } = error as Error
  const [, known] = /Available DCs are: \[(.*)\]/.exec(message) ?? []
  if (error instanceof errors.ArgumentError && known !== undefined) {
    return misconfigured(`${name} has no data centre named ${dataCentre}. It has: ${known.replaceAll(',', ', ')}`)
  }
  if (!(error instanceof errors.NoHostAvailableError)) return statementFailure(error, settings, false)
  const faults = Object.entries<SocketFault | string | null>(error.innerErrors ?? {})
  const failures = faults.map(([address, fault]) => hostFailure(address, fault, settings))
  // A node that answered says more than those that did not.
  const telling = failures.find(({ code }) => code !== 'unreachable')
  if (telling) return telling
  const causes = failures.slice(0, 3).map((failure) => failure.message)
  const cause = causes.length > 0 ? causes.join('; ') : `no address was found for ${contactPoints.join(', ')}`
  return new SibylError('unreachable', `Cannot reach ${name}: ${cause}`)
}

function hostFailure(address: string, fault: SocketFault | string | null, settings: ClusterSettings): SibylError {
  const { user, tls, contactPoints } = settings
  const unreachable = (what: string): SibylError => new SibylError('unreachable', `${address} ${what}`)
  if (!(fault instanceof Error)) return unreachable('is down')
  if (fault instanceof errors.AuthenticationError) {
    const what = user === undefined ? 'asks for a user name and a password' : `refused the user ${user} or the password`
    return new SibylError('unauthorized', `${address} ${what}`)
  }
  const code = String(fault.code)
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    const names = fault.cert?.subjectaltname?.replace(/(?<=^|, )(DNS|IP Address):/g, '') ?? 'another host'
    const hosts = contactPoints.map((point) => parseContactPoint(point)?.host).join(' or ')
    return misconfigured(
      `The certificate of ${address} is for ${names}, and not for ${hosts}. Use a contact point that it names`,
    )
  }
  if (/CERT|UNABLE_TO_VERIFY|INVALID_CA|INVALID_PURPOSE/.test(code) && !code.startsWith('ERR_SSL')) {
    const advice = /SIGN|ISSUER/.test(code) ? '. Give the CA file of the authority that signed it' : ''
    // Node goes on to suggest options of its own.
    return misconfigured(`The certificate of ${address} is not trusted: ${fault.message.split(';')[0]}${advice}`)
  }
  if (code === 'ECONNREFUSED') return unreachable('refused the connection')
  const advice = `Check the port, and whether the cluster ${tls ? 'uses' : 'requires'} TLS`
  if (/^ERR_SSL|^EPROTO$/.test(code)) return unreachable(`failed the TLS handshake (${code}). ${advice}`)
  if (wasCut(fault) || code === 'ECONNRESET') return unreachable(`closed the connection. ${advice}`)
  if (/timeout/i.test(fault.message)) return new SibylError('timeout', `${address} did not answer in time. ${advice}`)
  return unreachable(`failed: ${fault.message}`)
}
