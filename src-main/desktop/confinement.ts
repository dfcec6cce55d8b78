import { app, type Event, type Session, type WebContents } from 'electron'

/** Keeps every page where it is, alone, and with no permission but to copy. Call before the app is ready. */
export function confinePages(): void {
  app.on('web-contents-created', (_: Event, contents: WebContents) => {
    contents.on('will-navigate', (event: Event) => event.preventDefault())
    contents.on('will-attach-webview', (event: Event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
  app.on('session-created', (session: Session) => {
    const allowed = (permission: string): boolean => permission === 'clipboard-sanitized-write'
    session.setPermissionRequestHandler((_, permission, answer) => answer(allowed(permission)))
    session.setPermissionCheckHandler((_, permission) => allowed(permission))
    // With any language set, the spell checker downloads its dictionary.
    session.setSpellCheckerLanguages([])
  })
}
