import { formatCost } from '../figures'
import type { Finding, Fix, Plan, PlanNode } from '../model'
import { predicateText } from '../text'
import { badgesOf, operatorTime } from './badges'
import { markup, type Markup } from './markup'
import { figureColumns, outline } from './outline'
import { MONOSPACE, PALETTE } from './palette'
import { drawTree } from './tree-drawing'
import {
  clusterFacts,
  clusterSizeText,
  compactCql,
  cqlOfFix,
  MODEL_CAVEAT,
  planFigures,
  planTitle,
  SEVERITY_NAMES,
  sourceText,
} from './wording'
import { wrap } from './wrap'

const STYLE: Markup = {
  source: `
body { max-width: 960px; margin: 32px auto; padding: 0 20px; background: ${PALETTE.surface}; color: ${PALETTE.text};
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 20px } h2 { margin: 28px 0 8px; font-size: 16px } h3 { margin: 0; font-size: 14px } p { margin: 6px 0 }
code, pre { font: 12.5px/1.5 ${MONOSPACE}; white-space: pre-wrap }
pre { margin: 4px 0; padding: 8px 10px; border-radius: 5px; background: ${PALETTE.panel} }
td code { display: block; color: ${PALETTE.code} }
table { width: 100%; border-collapse: collapse }
th, td { padding: 5px 8px; border-bottom: 1px solid ${PALETTE.border}; text-align: left; vertical-align: top }
th, .muted, details { color: ${PALETTE.muted}; font-weight: normal }
th, .figure { white-space: nowrap } .figure { text-align: right; font-variant-numeric: tabular-nums }
.facts { width: auto } .tree { overflow-x: auto } .tree > svg { display: block; margin: auto }
.finding { margin: 14px 0; padding-left: 12px; border-left: 3px solid var(--ink) } .finding h3 span { color: var(--ink) }
.badge { margin-left: 6px; padding: 0 7px; border: 1px solid; border-radius: 9px; color: var(--ink); font-size: 12px }
.problem, .slow { --ink: ${PALETTE.danger} } .advice, .misestimated { --ink: ${PALETTE.warning} }
`,
}

function fixPart(fix: Fix): Markup {
  const lines = cqlOfFix(fix).map((cql) => markup`${compactCql(cql)};\n`)
  return markup`<p><b>Fix:</b> ${fix.title}</p>${lines.length > 0 && markup`<pre>${lines}</pre>`}\n`
}

function findingPart({ severity, title, evidence, fixes }: Finding): Markup {
  return markup`<div class="finding ${severity}"><h3><span>${SEVERITY_NAMES[severity]}:</span> ${title}</h3>
<p>${evidence}</p>${fixes.map(fixPart)}</div>\n`
}

function operatorCell(node: PlanNode, total: number): Markup {
  const { operator, subject, predicates, note, sources = [] } = node
  const badges = badgesOf(node, total).map(
    ({ kind, label, reason }) => markup`<span class="badge ${kind}" title="${reason}">${label}</span>`,
  )
  const perSource = sources.map((source) => markup`<div>${source.source}: ${sourceText(source)}</div>`)
  return markup`<b>${operator}</b> ${subject}${badges}${[
    predicates.map((predicate) => markup`<code>${predicateText(predicate)}</code>`),
    note !== undefined && markup`<div class="muted">${note}</div>`,
    sources.length > 0 && markup`<details><summary>By SSTable</summary>${perSource}</details>`,
  ]}`
}

function operatorTable(root: PlanNode): Markup {
  const [rows, total] = [outline(root), operatorTime(root)]
  const columns = figureColumns(rows)
  const heads = columns.map(({ title, meaning }) => markup`<th class="figure" title="${meaning}">${title}</th>`)
  const body = rows.map(({ node, depth }) => {
    const figures = columns.map((column) => markup`<td class="figure">${column.text(node)}</td>`)
    return markup`<tr><td style="padding-left: ${8 + 16 * depth}px">${operatorCell(node, total)}</td>${figures}</tr>\n`
  })
  return markup`<table><tr><th>Operator</th>${heads}</tr>\n${body}</table>`
}

function clusterPart({ cluster }: Plan): Markup {
  const facts = clusterFacts(cluster).map(
    ({ label, value }) => value !== '' && markup`<tr><th>${label}</th><td>${value}</td></tr>\n`,
  )
  return markup`<h2>On a cluster of ${clusterSizeText(cluster)}</h2>
<p class="muted">${MODEL_CAVEAT}</p><p>${cluster.summary}</p><table class="facts">${facts}</table>`
}

function choicesPart({ chosen, forced, rejected }: Plan): Markup | undefined {
  if (!chosen) return undefined
  const rows = [chosen, ...rejected].map(({ id, summary, cost }, place) => {
    const verdict = place > 0 ? 'rejected' : forced ? 'forced' : 'chosen'
    return markup`<tr><td>${summary}</td><td><code>${id}</code></td><td>${verdict}</td><td class="figure">${formatCost(cost)}</td></tr>\n`
  })
  return markup`<h2>Plans considered</h2>
<table><tr><th>Plan</th><th>Id</th><th>Verdict</th><th class="figure">Cost</th></tr>\n${rows}</table>`
}

/** A report in one file. It has no script and loads nothing, and its own policy forbids both. */
export function planReport(plan: Plan): string {
  const { keyspace, findings, root, warnings } = plan
  const statement = compactCql(plan.statement)
  const tree = drawTree(root)
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plan of ${wrap(statement, 80, 1)}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>Query plan</h1>
<pre>${statement}</pre>
<p class="muted">Sibyl's plan: ${planTitle(plan)} · ${planFigures(plan)}${keyspace !== undefined && ` · keyspace ${keyspace}`}</p>
<h2>Findings</h2>
<p class="muted">${findings.length > 0 ? "They judge Cassandra's plan, even where Sibyl's avoids the fault." : 'None.'}</p>
${findings.map(findingPart)}<h2>Operators</h2>
<div class="tree"><svg width="${tree.width}" height="${tree.height}" role="img" aria-label="The operators as a tree">
${tree.content}</svg></div>
${operatorTable(root)}
${clusterPart(plan)}
${choicesPart(plan)}
${warnings.length > 0 && markup`<h2>Warnings</h2>${warnings.map((warning) => markup`<p>${warning}</p>`)}`}
</body>
</html>
`.source
}
