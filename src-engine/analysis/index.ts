export { analyze } from './analyze'
export type { Analyzer } from './analyzer'
export { createAnalyzer } from './create-analyzer'
export { traceAnalysis } from './trace'
