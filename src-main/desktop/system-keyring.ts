import type { SafeStorage } from 'electron'
import type { Keyring } from '../workbench'

type AsyncCalls = Pick<SafeStorage, 'isAsyncEncryptionAvailable' | 'encryptStringAsync' | 'decryptStringAsync'>

/** Electron 25 has only the blocking calls, and not every release of it names its backend. */
export type AnySafeStorage = Pick<SafeStorage, 'isEncryptionAvailable' | 'encryptString' | 'decryptString'> &
  Partial<AsyncCalls & Pick<SafeStorage, 'getSelectedStorageBackend'>>

const NO_BACKEND: readonly string[] = ['basic_text', 'unknown']
/** On Linux, what Chromium has encrypted with the key in its own source starts so. */
const PUBLIC_KEY_TAG = 'v10'

/** It touches `storage` only when asked, since the system may then ask the user to unlock the keyring. */
export function systemKeyring(storage: AnySafeStorage, platform: NodeJS.Platform): Keyring {
  const seal = async (password: string): Promise<Buffer> =>
    storage.encryptStringAsync?.(password) ?? storage.encryptString(password)
  return {
    seal,
    async isReal(): Promise<boolean> {
      const isLinux = platform === 'linux'
      if (isLinux && NO_BACKEND.includes(storage.getSelectedStorageBackend?.() ?? '')) return false
      if (!(await (storage.isAsyncEncryptionAvailable?.() ?? storage.isEncryptionAvailable()))) return false
      // The backend is chosen by the desktop's name, whether or not its service answers. Where it has no name, the tag decides alone.
      return !isLinux || !(await seal('probe')).toString('latin1').startsWith(PUBLIC_KEY_TAG)
    },
    async open(sealed): ReturnType<Keyring['open']> {
      if (!storage.decryptStringAsync) return { password: storage.decryptString(sealed), isStale: false }
      const { result, shouldReEncrypt } = await storage.decryptStringAsync(sealed)
      return { password: result, isStale: shouldReEncrypt }
    },
  }
}
