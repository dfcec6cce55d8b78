import { printable } from './printable'

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
}

export interface Markup {
  readonly source: string
}

type Content = Markup | string | number | false | undefined | readonly Content[]

function spell(content: Content): string {
  if (content === false || content === undefined) return ''
  if (typeof content !== 'object') return printable(String(content)).replace(/[&<>"']/g, (mark) => ENTITIES[mark])
  return 'source' in content ? content.source : content.map(spell).join('')
}

/** A template of XML or HTML. A string put into it stays text, between tags and inside a quoted attribute. */
export function markup(parts: TemplateStringsArray, ...contents: readonly Content[]): Markup {
  return { source: parts.map((part, place) => part + spell(contents[place])).join('') }
}
