export { badgesOf, operatorTime, type Badge } from './badges'
export { comparePlans, type Comparison, type FactChange, type Pair } from './compare'
export { PLAN_FORMATS, spellPlan, type PlanFormat } from './formats'
export { isStacked } from './layout'
export { markup, type Markup } from './markup'
export { figureColumns, outline, type FigureColumn, type OutlineRow } from './outline'
export { MONOSPACE, PALETTE } from './palette'
export { printable } from './printable'
export { planPicture, type Picture } from './svg'
export { CELL_WIDTH } from './tree-drawing'
export {
  clusterFacts,
  clusterSizeText,
  compactCql,
  cqlOfFix,
  MODEL_CAVEAT,
  planFigures,
  planTitle,
  rowsText,
  SEVERITY_NAMES,
  sourceText,
} from './wording'
export { columnsOf, wrap } from './wrap'
