export { formatBytes } from '../../src-engine/plan'

export const IS_MAC: boolean = navigator.userAgent.includes('Mac')
/** The key that shortcuts use. */
export const MOD_KEY: string = IS_MAC ? '⌘' : 'Ctrl'

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1) return '<1 ms'
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`
  const seconds = Math.round(milliseconds / 1000)
  return seconds < 60 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`
}

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

export function formatMoment(time: number): string {
  return MOMENT.format(time)
}
