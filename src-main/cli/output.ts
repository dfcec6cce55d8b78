import type { Writable } from 'node:stream'

/** Resolves once the text is taken: to false if the reader has gone, as `head` does, which is no failure. */
export async function writeOut(output: Writable, text: string): Promise<boolean> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => output.write(text, resolve))
  if (error && error.code !== 'EPIPE') throw error
  return !error
}
