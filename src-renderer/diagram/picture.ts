import { markup, MONOSPACE, PALETTE, type Markup, type Picture } from '../../src-engine/plan/show'
import type { Diagram } from './layout'
import { boxShapes, FONT_SIZE, routeShapes, type Ink, type Shape } from './shapes'

const COLOURS: Readonly<Record<Ink, string>> = {
  ...PALETTE,
  'syntax-name': PALETTE.code,
  'syntax-number': PALETTE.number,
}

function elementOf({ tag, attributes, fill, stroke, text }: Shape): Markup {
  const all = { ...attributes, fill: fill ? COLOURS[fill] : 'none', ...(stroke && { stroke: COLOURS[stroke] }) }
  return markup`<${tag}${Object.entries(all).map(([name, value]) => markup` ${name}="${value}"`)}>${text}</${tag}>\n`
}

/** A standalone SVG file on an opaque background, in the light theme's colours. */
export function diagramPicture({ width, height, boxes, routes }: Diagram, title: string): Picture {
  const { source } = markup`<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${MONOSPACE}" font-size="${FONT_SIZE}">
<title>${title}</title>
<rect width="${width}" height="${height}" fill="${PALETTE.surface}"/>
${[...routes.flatMap(routeShapes), ...boxes.flatMap(boxShapes)].map(elementOf)}</svg>
`
  return { width, height, svg: source }
}
