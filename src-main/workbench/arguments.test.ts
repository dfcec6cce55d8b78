import { existsSync } from 'node:fs'
import { dirname, sep } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { ENGINE_CALLS } from '../../src-engine/query/calls'
import { scratchFolder } from '../../test/support/scratch'
import type { WorkbenchApi } from './api'
import { callChecked, shapeOf } from './arguments'
import { Workbench } from './workbench'

function start() {
  const workbench = new Workbench({ home: scratchFolder() })
  onTestFinished(() => workbench.close())
  return workbench
}

/** Each method that a workbench has, and each call of the engine's, with the arguments that lead to its own. */
function everyCall() {
  const methods = Object.keys(start()['api']).filter((name) => name !== 'ask')
  expect(methods).toContain('openDirectory')
  return [
    ...methods.map((method) => ({ name: method, method, first: [] as string[] })),
    ...Object.keys(ENGINE_CALLS).map((name) => ({ name, method: 'ask', first: ['task', name] })),
  ]
}

/** The places in a JSON Schema that take any value, or an object with any fields. */
function loosePlaces(schema: unknown, place: string): string[] {
  if (typeof schema !== 'object' || schema === null) return []
  const { type, additionalProperties, properties, ...rest } = schema as Record<string, object>
  if (Object.keys(schema).length === 0 && !Array.isArray(schema)) return [place]
  return [
    ...(String(type) === 'object' && additionalProperties === undefined ? [place] : []),
    ...Object.entries(properties ?? {}).flatMap(([name, part]) => loosePlaces(part, `${place}.${name}`)),
    ...[additionalProperties, ...Object.values({ ...rest, default: null })].flatMap((part) => loosePlaces(part, place)),
  ]
}

test('every call refuses arguments of another shape before it runs', () => {
  const reached = vi.fn()
  const api = new Proxy({} as WorkbenchApi, { get: () => reached })
  const stray = { stray: true }
  for (const { name, method, first } of everyCall()) {
    for (const rest of [[stray], [stray, stray], ['task', stray], [[stray]], [null, null, null]]) {
      expect(() => callChecked(api, method, [...first, ...rest]), name).toThrow(`Wrong arguments for ${method}`)
    }
    for (const args of [undefined, 'text', { length: 0 }]) expect(() => callChecked(api, method, args), name).toThrow()
  }
  for (const name of ['constructor', '__proto__', 'toString', ['start'], undefined]) {
    expect(() => callChecked(api, name, [])).toThrow('has no method')
    expect(() => callChecked(api, 'ask', ['task', name, null])).toThrow('has no method')
  }
  expect(reached).not.toHaveBeenCalled()
})

test('no call takes a value unchecked, at any depth', async () => {
  const loose = everyCall().flatMap(({ name, method, first }) =>
    loosePlaces(z.toJSONSchema(shapeOf(method, first), { io: 'input', unrepresentable: 'any' }), name),
  )
  // A tab's state is only kept, and settings are checked where the user can be told what is wrong.
  expect(loose.sort()).toEqual(['saveCluster.settings', 'saveWorkspace.workspace.tabs.state'])
  const { call } = start().attach(() => undefined)
  const saved = await call('saveCluster', ['task', { settings: 7, keepPassword: false, replace: false }])
  expect(saved.error?.code).toBe('config')
})

test('a name from the screens never leads to another folder', async () => {
  const { call } = start().attach(() => undefined)
  const id = crypto.randomUUID()
  for (const name of ['../../out.csv', '..\\out.csv', '..', '/', 'con.csv']) {
    const { value: path } = (await call('upload', [{ id, name, base64: 'YQ==' }])) as { value: string }
    expect([dirname(path).endsWith(sep + id), existsSync(path)], name).toEqual([true, true])
  }
  const inner = await call('upload', [{ id, folders: ['../a', '..'], name: 'b', base64: '' }])
  expect(String(inner.value).split(sep).slice(-4)).toEqual([id, '.._a', '._', 'b'])
  const refused = { error: { message: expect.stringContaining('Wrong arguments') } }
  expect(await call('upload', [{ id: '..', name: 'a', base64: '' }])).toMatchObject(refused)
  expect(await call('saveFile', [{ name: '../a', extension: 'svg', base64: '' }])).toMatchObject(refused)
  expect(await call('chooseFile', [{ purpose: 'save', title: '', extensions: [], name: '../a' }])).toMatchObject(
    refused,
  )
})
