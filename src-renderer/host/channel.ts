import type { Channel } from '../../src-main/workbench/api'

declare global {
  interface Window {
    readonly sibyl?: Channel
    /** The desktop's way to a dropped file's path. */
    readonly sibylPathOf?: (file: File) => string | undefined
  }
}

function socketChannel(onClose: () => void): Channel {
  const socket = new WebSocket(new URL('api', location.href.replace(/^http/, 'ws')))
  const waiting: string[] = []
  socket.addEventListener('open', () => waiting.splice(0).forEach((text: string) => socket.send(text)))
  socket.addEventListener('close', onClose)
  return {
    post: (message): void => {
      const text = JSON.stringify(message)
      if (socket.readyState === WebSocket.CONNECTING) waiting.push(text)
      else socket.send(text)
    },
    on: (listener) =>
      socket.addEventListener('message', ({ data }: MessageEvent<string>) => listener(JSON.parse(data))),
  }
}

/** The desktop's IPC where there is one, else a WebSocket to the host that served this page. */
export function openChannel(onClose: () => void): Channel {
  return window.sibyl ?? socketChannel(onClose)
}
