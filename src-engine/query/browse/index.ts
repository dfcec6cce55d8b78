export { applyChanges, planChanges } from './changes'
export { likeMatches, matchedSpans } from './like-matches'
export { readPage, skipPages } from './pages'
export { rowFacts } from './row-facts'
