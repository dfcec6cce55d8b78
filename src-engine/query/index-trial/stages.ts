import { traceAnalysis } from '../../analysis'
import { analyzerOf } from '../../schema/index-design'
import type { TextStages } from './model'
import type { Trial } from './trial'

/** In UTF-16 units. No more of a text is traced or shown. */
const LONGEST_TEXT = 2000

/** Cuts between words where it can, and never within a character. */
export function startOf(text: string): string {
  if (text.length <= LONGEST_TEXT) return text
  return text.slice(0, LONGEST_TEXT).replace(/\s\S{0,255}$|[\ud800-\udbff]$/, '')
}

export function traceText({ index, column }: Trial, whole: string): TextStages {
  const text = startOf(whole)
  return { ...traceAnalysis(analyzerOf(index, column), text), text, isCut: text !== whole }
}

/** How many of the analyzer's steps change or drop a token of the text. */
export function stepsAtWork(trial: Trial, text: string): number {
  const { steps, tokens } = traceText(trial, text)
  return steps.filter((_, step) => tokens.some(({ forms }) => forms[step] !== forms[step + 1])).length
}

/** The tokens that give a term, each with its text. */
export function keptTokens(trial: Trial, text: string): { start: number; end: number; token: string; term: string }[] {
  return traceText(trial, text).tokens.flatMap(({ start, end, forms }) => {
    const term = forms.at(-1)
    return term ? { start, end, token: text.slice(start, end), term } : []
  })
}
