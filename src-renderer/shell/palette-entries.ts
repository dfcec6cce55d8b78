import type { Action, TreeNode } from '../schema'

export interface PaletteEntry {
  readonly title: string
  /** What it acts on, or where it lies. */
  readonly detail?: string
  readonly keys?: string
  run(): void
}

const MOST_SHOWN = 100

/** Every action of every node, a node's before its children's. */
export function schemaEntries(
  nodes: readonly TreeNode[],
  act: (action: Action) => void,
  above: string = '',
): PaletteEntry[] {
  return nodes.flatMap(({ name, actions, children }: TreeNode) => [
    ...actions.map((action: Action) => ({ title: action.label, detail: above + name, run: (): void => act(action) })),
    ...schemaEntries(children, act, `${above}${name}.`),
  ])
}

/** The entries that hold every word, in any letter case. Whole words rank first, then starts of words, then titles that start so. */
export function matchEntries(entries: readonly PaletteEntry[], typed: string): PaletteEntry[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean)
  return entries
    .flatMap((entry: PaletteEntry) => {
      const text = `${entry.title} ${entry.detail ?? ''}`.toLowerCase()
      if (!words.every((word: string) => text.includes(word))) return []
      const parts = text.split(/[\s.…]+/)
      const starts = words.filter((word: string) => parts.some((part: string) => part.startsWith(word))).length
      const whole = words.filter((word: string) => parts.includes(word)).length
      return [{ entry, score: 2 * starts + whole + Number(text.startsWith(words.join(' '))) }]
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_SHOWN)
    .map(({ entry }) => entry)
}
