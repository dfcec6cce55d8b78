import type { Plan } from '../../src-engine/plan'
import { planPicture, spellPlan, type PlanFormat } from '../../src-engine/plan/show'
import type { FileExtension } from '../../src-main/workbench/api'

interface Export {
  readonly label: string
  make(plan: Plan): Promise<Blob>
}

/** Twice the SVG's size for sharp text, or as much less as keeps it within what browsers allow a canvas. */
function scaleFor(width: number, height: number): number {
  return Math.min(2, 16_000 / Math.max(width, height), Math.sqrt(64e6 / (width * height)))
}

async function drawPng(plan: Plan): Promise<Blob> {
  const { width, height, svg } = planPicture(plan)
  const image = new Image()
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`
  await image.decode()
  const scale = scaleFor(width, height)
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale))
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob({ type: 'image/png' })
}

function spelled(label: string, format: PlanFormat): Export {
  return { label, make: async (plan) => new Blob([spellPlan(plan, format)]) }
}

export const EXPORTS: Readonly<Record<FileExtension, Export>> = {
  json: spelled('JSON, which opens again', 'json'),
  txt: spelled('Text', 'text'),
  svg: spelled('SVG picture', 'svg'),
  png: { label: 'PNG picture', make: drawPng },
  html: spelled('HTML report', 'html'),
}
