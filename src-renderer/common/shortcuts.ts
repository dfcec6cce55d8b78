type Press = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>

/** `keys` is spelled as Electron spells an accelerator: `CmdOrCtrl+Shift+E`. */
export function isPressed(keys: string, press: Press, mac: boolean): boolean {
  const parts = keys.replace('CmdOrCtrl', mac ? 'Cmd' : 'Ctrl').split('+')
  const key = parts.at(-1)?.toLowerCase()
  // Alt on a Mac, and a layout without Latin letters, give another character, so the key's place stands for it.
  const pressed = /^[ -~]+$/.test(press.key) ? press.key : press.code.replace('Key', '')
  return (
    pressed.toLowerCase() === key &&
    press.ctrlKey === parts.includes('Ctrl') &&
    press.metaKey === parts.includes('Cmd') &&
    press.altKey === parts.includes('Alt') &&
    press.shiftKey === parts.includes('Shift')
  )
}
