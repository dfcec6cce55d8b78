import { createBirpc } from 'birpc'
import { parentPort, type MessagePort } from 'node:worker_threads'
import { outcomeOf, unwrap } from '../../../src-engine/threads/outcome'
import type { ScriptUpdate } from '../../workbench/api'
import type { OpenDirectory } from './directory-side'
import { previewPull, previewPush, pull, push } from './index'
import type { CopyAction, CopyAnswers, CopyCalls, CopyHostCalls } from './worker-protocol'

const ACTIONS = { pull, push, previewPull, previewPush }

const port = parentPort as MessagePort
const stop = new AbortController()
let onScriptUpdate: ((update: ScriptUpdate) => void) | undefined

function remoteDirectory(state: OpenDirectory['state']): OpenDirectory {
  return {
    get state(): OpenDirectory['state'] {
      return state
    },
    async runScript(request, _signal, onUpdate): ReturnType<OpenDirectory['runScript']> {
      onScriptUpdate = onUpdate
      const after = unwrap(await host.runScript(request))
      state = after.state
      return after.end
    },
    ask: async (call, request, signal) => unwrap(await host.ask(call, request, signal === stop.signal)),
  }
}

const calls: CopyCalls = {
  perform: (action, request, ends, state) =>
    outcomeOf<CopyAnswers[CopyAction]>(
      ACTIONS[action](
        request,
        { ...ends, directory: remoteDirectory(state) },
        { signal: stop.signal, onProgress: (progress) => void host.progressed(progress) },
      ),
    ),
  cancel: () => stop.abort(),
  scriptUpdated: (update) => onScriptUpdate?.(update),
}

const host = createBirpc<CopyHostCalls, CopyCalls>(calls, {
  post: (message) => port.postMessage(message),
  on: (listener) => port.on('message', listener),
  eventNames: ['progressed'],
  timeout: -1,
})
