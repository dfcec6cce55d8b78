import sourcesByFold from './data/ascii-folding.json'

let knownFolds: ReadonlyMap<string, string> | undefined

/** Replaces each character that has an ASCII equivalent, as SAI's `ascii` option does. All others stay. */
export function foldToAscii(text: string): string {
  const folds = (knownFolds ??= new Map(
    Object.entries(sourcesByFold).flatMap(([fold, sources]) => Array.from(sources, (source) => [source, fold])),
  ))
  return text.replace(/[\u0080-\uffff]/g, (character) => folds.get(character) ?? character)
}
