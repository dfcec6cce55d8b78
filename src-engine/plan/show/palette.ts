/** The colours of every export, which are those of the light theme: an export is pasted into reviews and printed. */
export const PALETTE = {
  surface: '#ffffff',
  panel: '#f6f7f9',
  border: '#dcdfe6',
  edge: '#9aa2b1',
  text: '#1f232b',
  muted: '#5f6775',
  accent: '#5648c8',
  code: '#0b6a8a',
  number: '#a8480d',
  success: '#1a7444',
  danger: '#b9243a',
  dangerGround: '#fdf0f1',
  warning: '#8a5a00',
  warningGround: '#fff7e4',
} as const

export const MONOSPACE = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'Liberation Mono', monospace"
