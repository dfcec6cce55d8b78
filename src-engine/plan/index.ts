export type { Alternative, AlternativeKind, Trial } from './alternatives-model'
export { DEFAULT_CLUSTER, FINDING_IDS, LARGEST_CLUSTER, OPERATORS, PLAN_VERSION } from './model'
export type {
  Actuals,
  ClusterModel,
  ClusterSize,
  ClusterTrace,
  Finding,
  FindingId,
  Fix,
  Operator,
  Plan,
  PlanChoice,
  PlanNode,
  PlanPredicate,
  SourceActuals,
  TraceEvent,
} from './model'
export { countOf, formatBytes, formatCost, formatCount, formatMilliseconds, formatShare, listOf } from './figures'
export { counterTexts, planLines, predicateText } from './text'
