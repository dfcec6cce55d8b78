import type { Plan } from '../../src-engine/plan'
import { planPicture, spellPlan, type PlanFormat } from '../../src-engine/plan/show'
import type { FileExtension } from '../../src-main/workbench/api'
import { drawPng } from '../common'

interface Export {
  readonly label: string
  make(plan: Plan): Promise<Blob>
}

function spelled(label: string, format: PlanFormat): Export {
  return { label, make: async (plan) => new Blob([spellPlan(plan, format)]) }
}

export const EXPORTS: Readonly<Record<FileExtension, Export>> = {
  json: spelled('JSON, which opens again', 'json'),
  txt: spelled('Text', 'text'),
  svg: spelled('SVG picture', 'svg'),
  png: { label: 'PNG picture', make: (plan) => drawPng(planPicture(plan)) },
  html: spelled('HTML report', 'html'),
}
