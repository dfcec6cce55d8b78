import { printable } from '../../src-engine/plan/show'
import type { AnalysisStep, TextStages } from '../../src-engine/query/index-trial/model'
import type { IndexDesign } from '../../src-engine/schema/index-design'

export interface StageCell {
  /** Of a token that is `dropped` here, its last form. Empty once it is `gone`. */
  readonly text: string
  readonly fate: 'same' | 'changed' | 'dropped' | 'gone'
}

export interface StageRow {
  readonly title: string
  /** "2 changed" */
  readonly effect: string
  /** One for each token. */
  readonly cells: readonly StageCell[]
}

export interface Piece {
  readonly text: string
  readonly isMarked: boolean
}

const STEP_TITLES: Readonly<Record<Exclude<AnalysisStep, 'letterCase'>, string>> = {
  stopWords: 'Stop words',
  stemmer: 'Stem',
  nfc: 'Normalize',
  ascii: 'Fold to ASCII',
}

/** A term with what cannot be seen of it spelled out: control characters, and spaces at its ends. */
export function visibleTerm(term: string): string {
  return printable(term).replace(/^ +| +$/g, (spaces) => '␣'.repeat(spaces.length))
}

/** A row for each step of the analyzer. */
export function stageRows({ steps, tokens }: TextStages, letterCase: IndexDesign['letterCase']): StageRow[] {
  return steps.map((step, place) => {
    const cells = tokens.map(({ forms }) => cellOf(forms[place], forms[place + 1]))
    const effects = (['changed', 'dropped'] as const).flatMap((fate) => {
      const count = cells.filter((cell) => cell.fate === fate).length
      return count > 0 ? `${count} ${fate}` : []
    })
    const title = step !== 'letterCase' ? STEP_TITLES[step] : letterCase === 'upper' ? 'Uppercase' : 'Lowercase'
    return { title, effect: effects.join(', ') || 'no change', cells }
  })
}

function cellOf(before: string | null, after: string | null): StageCell {
  if (before === null) return { text: '', fate: 'gone' }
  if (after === null) return { text: visibleTerm(before), fate: 'dropped' }
  return { text: visibleTerm(after), fate: after === before ? 'same' : 'changed' }
}

/** The text, cut at the ends of the ranges, which rise and do not overlap. */
export function piecesOf(text: string, ranges: readonly (readonly [start: number, end: number])[]): Piece[] {
  const cuts = [0, ...ranges.flat(), text.length]
  return cuts
    .slice(1)
    .map((end, place) => ({ text: printable(text.slice(cuts[place], end)), isMarked: place % 2 === 1 }))
    .filter((piece) => piece.text !== '')
}
