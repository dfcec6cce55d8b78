import { app, type Event, type Session, type WebContents } from 'electron'

const NETWORK_URLS = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*']

/** Keeps every page where it is, alone, off the network, and with no permission but to copy. Call before the app is ready. */
export function confinePages(): void {
  app.commandLine.appendSwitch('disable-background-networking')
  // Looking for the system's proxy is itself a request, where the system is set to discover one.
  app.commandLine.appendSwitch('no-proxy-server')
  app.on('web-contents-created', (_: Event, contents: WebContents) => {
    contents.on('will-navigate', (event: Event) => event.preventDefault())
    contents.on('will-redirect', (event: Event) => event.preventDefault())
    contents.on('will-attach-webview', (event: Event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
  app.on('session-created', (session: Session) => {
    const allowed = (permission: string): boolean => permission === 'clipboard-sanitized-write'
    session.setPermissionRequestHandler((_, permission, answer) => answer(allowed(permission)))
    session.setPermissionCheckHandler((_, permission) => allowed(permission))
    session.webRequest.onBeforeRequest({ urls: NETWORK_URLS }, (_, answer) => answer({ cancel: true }))
    // Files are saved through the workbench, which checks where they go.
    session.on('will-download', (event: Event) => event.preventDefault())
    // With any language set, the spell checker downloads its dictionary.
    session.setSpellCheckerLanguages([])
  })
}
