import { linter, type Diagnostic } from '@codemirror/lint'
import type { Extension } from '@codemirror/state'
import type { EditorView } from '@codemirror/view'
import { parseStatement, tokenize, type ScriptStatement, type Token } from '../../../src-engine/cql'
import { toErrorData } from '../../../src-engine/errors'
import { splitOf } from './script-view'
import { rangeOf } from './statement-range'

function diagnose({ text, position }: ScriptStatement): Diagnostic[] {
  try {
    parseStatement(text, position)
    return []
  } catch (error) {
    const { message, position: place = position } = toErrorData(error)
    const tokens = tokenize(text)
    const token = tokens.find(({ end }: Token) => position.offset + end > place.offset) ?? tokens[tokens.length - 1]
    return [{ severity: 'error', message, from: position.offset + token.start, to: position.offset + token.end }]
  }
}

function diagnoseVisible({ state, viewport }: EditorView): Diagnostic[] {
  const visible = (statement: ScriptStatement): boolean => {
    const { from, to } = rangeOf(statement)
    return from <= viewport.to && to >= viewport.from
  }
  return splitOf(state).statements.filter(visible).flatMap(diagnose)
}

/** Underlines the token at which the engine's parser stops, in each statement that is in view. */
export const syntaxErrors: Extension = linter(diagnoseVisible, {
  delay: 600,
  needsRefresh: ({ viewportChanged }) => viewportChanged,
})
