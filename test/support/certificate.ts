import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** A certificate for the host `name` that is its own authority. `caFile` is its path in `folder`. */
export function selfSigned(folder: string, name: string) {
  const [keyFile, caFile] = ['key', 'pem'].map((extension) => join(folder, `${name}.${extension}`))
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -pkeyopt ec_param_enc:named_curve -nodes -subj /CN=${name} -addext subjectAltName=DNS:${name}`
  execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', caFile], { stdio: 'pipe' })
  return { caFile, tls: { key: readFileSync(keyFile), cert: readFileSync(caFile) } }
}
