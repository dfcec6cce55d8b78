/** Aborts at Ctrl+C, at a request to end, or when the terminal closes. The same signal again ends the process. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, (): void => stop.abort())
  return stop.signal
}
