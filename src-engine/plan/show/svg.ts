import type { Finding, Plan } from '../model'
import { markup } from './markup'
import { PALETTE } from './palette'
import { CELL_WIDTH, drawLines, drawTree, LINE_HEIGHT, paragraph, type TextLine } from './tree-drawing'
import { clusterFacts, clusterSizeText, compactCql, planFigures, planTitle, SEVERITY_NAMES } from './wording'

const MARGIN = 24
const LEAST_WIDTH = 700
const BLANK: TextLine = { text: '', color: PALETTE.text }

export interface Picture {
  readonly width: number
  readonly height: number
  readonly svg: string
}

function findingLines({ severity, title, evidence }: Finding, columns: number): TextLine[] {
  const color = severity === 'problem' ? PALETTE.danger : PALETTE.warning
  return [
    BLANK,
    ...paragraph(`${SEVERITY_NAMES[severity]}: ${title}`, columns, 2, color, true),
    ...paragraph(evidence, columns, 6, PALETTE.text),
  ]
}

function clusterLines({ cluster }: Plan, columns: number): TextLine[] {
  const facts = clusterFacts(cluster).flatMap(({ label, value }) => (value === '' ? [] : `${label}: ${value}.`))
  return [
    ...paragraph(`A model of Cassandra 5.0 on ${clusterSizeText(cluster)}`, columns, 2, PALETTE.text, true),
    ...paragraph(cluster.summary, columns, 4, PALETTE.text),
    ...paragraph(facts.join(' '), columns, 4, PALETTE.muted),
  ]
}

/** A standalone SVG file on an opaque background: the statement, the findings, the tree and the model of a cluster. */
export function planPicture(plan: Plan): Picture {
  const tree = drawTree(plan.root)
  const inner = Math.max(LEAST_WIDTH, tree.width)
  const columns = Math.floor(inner / CELL_WIDTH)
  const above = [
    ...paragraph(compactCql(plan.statement), columns, 8, PALETTE.accent, true),
    ...paragraph(`Sibyl's plan: ${planTitle(plan)} · ${planFigures(plan)}`, columns, 3, PALETTE.muted),
    ...plan.findings.flatMap((finding) => findingLines(finding, columns)),
  ]
  const below = clusterLines(plan, columns)
  const treeTop = MARGIN + above.length * LINE_HEIGHT + MARGIN
  const treeFoot = treeTop + tree.height + MARGIN
  const [width, height] = [inner + 2 * MARGIN, treeFoot + below.length * LINE_HEIGHT + MARGIN]
  const { source } = markup`<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>Query plan</title>
<rect width="${width}" height="${height}" fill="${PALETTE.surface}"/>
${drawLines(above, MARGIN, MARGIN)}<g transform="translate(${Math.round((width - tree.width) / 2)} ${treeTop})">
${tree.content}</g>
${drawLines(below, MARGIN, treeFoot)}</svg>
`
  return { width, height, svg: source }
}
