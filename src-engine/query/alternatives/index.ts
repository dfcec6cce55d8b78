export { applyAlternative } from './apply'
export { listAlternatives } from './candidates'
export type { Question } from './subject'
export { tryAlternatives } from './trials'
