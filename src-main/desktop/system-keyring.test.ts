import { expect, test } from 'vitest'
import { systemKeyring, type AnySafeStorage } from './system-keyring'

type Backend = ReturnType<NonNullable<AnySafeStorage['getSelectedStorageBackend']>>

function blocking(tag: string, backend?: Backend, available = true): AnySafeStorage {
  return {
    getSelectedStorageBackend: backend && (() => backend),
    isEncryptionAvailable: () => available,
    encryptString: (text) => Buffer.from(tag + text),
    decryptString: (sealed) => sealed.toString().slice(tag.length),
  }
}

test.each([
  ['linux', blocking('v11', 'gnome_libsecret'), true],
  ['linux', blocking('v11', 'gnome_libsecret', false), false],
  ['linux', blocking('v10', 'gnome_libsecret'), false],
  ['linux', blocking('v11', 'basic_text'), false],
  ['linux', blocking('v11', 'unknown'), false],
  ['linux', blocking('v11'), true],
  ['linux', blocking('v10'), false],
  ['darwin', blocking('v10'), true],
  ['win32', blocking('v10', undefined, false), false],
] as const)('whether the keyring is real, case %#', async (platform, storage, isReal) => {
  expect(await systemKeyring(storage, platform).isReal()).toBe(isReal)
})

test('the blocking calls serve only where there are no others', async () => {
  const old = systemKeyring(blocking('old:'), 'darwin')
  expect(await old.open(await old.seal('é'))).toEqual({ password: 'é', isStale: false })

  const storage: AnySafeStorage = {
    ...blocking('old:', undefined, false),
    isAsyncEncryptionAvailable: async () => true,
    encryptStringAsync: async (text) => Buffer.from(`new:${text}`),
    decryptStringAsync: async (sealed) => ({ result: sealed.toString(), shouldReEncrypt: true }),
  }
  const keyring = systemKeyring(storage, 'darwin')
  expect(await keyring.isReal()).toBe(true)
  expect(await keyring.open(await keyring.seal('é'))).toEqual({ password: 'new:é', isStale: true })
})
