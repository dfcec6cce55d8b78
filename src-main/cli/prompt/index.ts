export { History } from './history'
export { runPrompt } from './prompt'
