import { createBirpc } from 'birpc'
import { z } from 'zod'
import type { Channel, HostCalls, ScreenCalls, WorkbenchEvent } from './api'
import type { Workbench } from './workbench'

/** The one message that the screens send: birpc's request for `call`. */
const requestShape = z.object({ t: z.literal('q'), i: z.string(), m: z.literal('call'), a: z.array(z.unknown()) })

/**
 * Attaches the screens at the channel's other end. Any message but a request goes no further than `onForeignMessage`.
 * Returns the function to call when the channel closes.
 */
export function serveChannel(workbench: Workbench, channel: Channel, onForeignMessage: () => void): () => void {
  const screens = createBirpc<ScreenCalls, HostCalls>(
    { call: (method, args) => attachment.call(method, args) },
    {
      post: (message) => channel.post(message),
      on: (listener) =>
        channel.on((message: unknown) => {
          const request = requestShape.safeParse(message)
          if (request.success) listener(request.data)
          else onForeignMessage()
        }),
      eventNames: ['notify'],
    },
  )
  const attachment = workbench.attach((event: WorkbenchEvent) => void screens.notify(event))
  return attachment.detach
}
