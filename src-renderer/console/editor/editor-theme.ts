import type { Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'

export const editorTheme: Extension = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '20px' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 12px 0 8px' },
  '.cm-line::selection, .cm-line ::selection': { backgroundColor: 'var(--selected)' },
  '.cm-gutters': { border: 'none', backgroundColor: 'var(--surface)', color: 'var(--muted)', fontSize: '11px' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px', padding: '0 10px 0 8px' },
  '.cm-placeholder': { color: 'var(--muted)' },
  '.cm-tooltip, .cm-panels': { backgroundColor: 'var(--panel)', color: 'var(--text)' },
  '.cm-tooltip': { maxWidth: '560px', border: '1px solid var(--border)' },
  '.cm-panels.cm-panels-bottom': { borderTop: '1px solid var(--border)' },
  '.cm-textfield, .cm-button': {
    border: '1px solid var(--border)',
    borderRadius: '4px',
    background: 'var(--surface)',
    fontSize: '12px',
  },
  '.cm-panel.cm-search [name=close]': { color: 'var(--muted)' },
  '.cm-searchMatch': { backgroundColor: 'var(--warning-ground)', outline: '1px solid var(--warning)' },
  '.cm-diagnostic-error': { borderLeft: '3px solid var(--danger)' },
  '.cm-lintRange-error': {
    backgroundImage: 'none',
    textDecoration: 'underline wavy var(--danger)',
    textDecorationSkipInk: 'none',
    textUnderlineOffset: '3px',
  },
  '.cql-current': { backgroundColor: 'var(--current)', boxShadow: 'inset 2px 0 var(--accent)' },
  '.cql-keyword': { color: 'var(--syntax-keyword)' },
  '.cql-type, .cql-quoted-name, .cql-marker': { color: 'var(--syntax-name)' },
  '.cql-string': { color: 'var(--syntax-string)' },
  '.cql-number, .cql-boolean, .cql-uuid, .cql-blob, .cql-duration': { color: 'var(--syntax-number)' },
  '.cql-comment': { color: 'var(--muted)' },
  '.cql-invalid': { color: 'var(--danger)' },
})
