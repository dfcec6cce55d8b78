import driver from 'cassandra-driver'
import { typeOf, type TypeSpec } from '../../src-engine/types'

const { dataTypes } = driver.types
const encoder = new driver.Encoder(4, { encoding: {} })

function specOf({ code, info, customTypeName }): TypeSpec {
  if (customTypeName === 'vector') return { kind: 'vector', element: specOf(info[0]), dimension: Number(info[1]) }
  switch (code) {
    case dataTypes.custom: {
      // The type of min_timeuuid and max_timeuuid, whose bytes are a timeuuid's.
      if (info.endsWith('.LegacyTimeUUIDType')) return { kind: 'timeuuid' }
      const parsed = encoder.parseFqTypeName(info)
      if (parsed.info === info) throw new Error(`The driver does not know the type ${info}`)
      return specOf(parsed)
    }
    case dataTypes.list:
    case dataTypes.set:
      return { kind: code === dataTypes.list ? 'list' : 'set', element: specOf(info), frozen: true }
    case dataTypes.map:
      return { kind: 'map', key: specOf(info[0]), value: specOf(info[1]), frozen: true }
    case dataTypes.tuple:
      return { kind: 'tuple', elements: info.map(specOf) }
    case dataTypes.udt: {
      const fields = info.fields.map(({ name, type }) => ({ name, type: specOf(type) }))
      return { kind: 'udt', keyspace: info.keyspace, name: info.name, fields, frozen: true }
    }
    default:
      return { kind: driver.types.getDataTypeNameByCode({ code }).replace('varchar', 'text') }
  }
}

export function withoutFrozen(type: string) {
  const dropped: boolean[] = []
  return type.replace(/frozen<|<|>/g, (token) => {
    if (token === '>') return dropped.pop() ? '' : token
    dropped.push(token !== '<')
    return token === '<' ? token : ''
  })
}

/**
 * Cassandra's bytes are spelled by Sibyl's types, so that equal text means equal values. The generated SELECT JSON
 * queries compare that spelling itself with Cassandra's.
 */
export function spellColumn({ name, type }) {
  const column = typeOf(specOf(type))
  const json = (bytes: Buffer | null) => {
    try {
      return bytes ? column.json(bytes) : 'null'
    } catch {
      return `"0x${bytes?.toString('hex')}, which is no ${column.name}"`
    }
  }
  return { name: name as string, type: withoutFrozen(column.name), json }
}
