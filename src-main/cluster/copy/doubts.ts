import { fromHex, toHex } from '../../../src-engine/types'
import type { Checkpoint, Doubt, TableProgress } from './checkpoint'
import { bigintOf, type Layer, type LayerRow } from './layer'

export function doubtOf(layer: Layer, { key, values }: LayerRow): Doubt {
  const totals = layer.columns.flatMap(({ name }, place): Doubt['totals'] => {
    const value = layer.counters && values[place]
    return value ? [[name, String(bigintOf(value))]] : []
  })
  return { layer: layer.kind, key: key.map((part) => toHex(part)), totals }
}

export function keyOf({ key }: Doubt): Uint8Array[] {
  return key.map(fromHex)
}

function rowOf({ layer, key }: Doubt): string {
  return [layer, ...key].join(' ')
}

/** A table's rows whose writes must not be repeated, and may have been sent. */
export class Doubts {
  private readonly inherited: ReadonlyMap<string, Doubt>

  constructor(
    private readonly progress: TableProgress,
    private readonly checkpoint: Checkpoint,
  ) {
    this.inherited = new Map(progress.doubts.map((doubt) => [rowOf(doubt), doubt]))
  }

  /** The one that an earlier run left for the same row. */
  earlier(doubt: Doubt): Doubt | undefined {
    return this.inherited.get(rowOf(doubt))
  }

  /** They are on record before `send` starts, and stay there unless it succeeds. */
  async during(doubts: readonly Doubt[], send: () => Promise<void>): Promise<void> {
    this.progress.doubts = [...this.progress.doubts, ...doubts]
    await this.checkpoint.save()
    await send()
    this.end(doubts)
  }

  end(doubts: readonly Doubt[]): void {
    this.progress.doubts = this.progress.doubts.filter((doubt) => !doubts.includes(doubt))
  }
}
