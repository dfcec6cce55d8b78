export { complete } from './complete'
export type { Completion, CompletionKind, CompletionOption } from './completion'
