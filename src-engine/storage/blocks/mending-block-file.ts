import { findFlipInChecked } from '../flipped-bit'
import { BlockFile } from './block-file'
import { isBlockWithin, seedOf } from './block-format'
import type { BlockAddress, Seal } from './block-format'

/**
 * A block file for salvage. It needs no header or trailer, and puts right one flipped bit in its footer or in a column's
 * directory. Those are tested further as they are used. A block of values has no second test, and is never mended.
 */
export class MendingBlockFile<Properties> extends BlockFile<Properties> {
  protected override readOutline(address: BlockAddress): Buffer {
    const stored = super.readOutline(address)
    return findFlipInChecked(stored, seedOf(address[0])) ?? stored
  }

  protected override footerAddress(seal: Seal | undefined): BlockAddress {
    const address = seal && ([seal[0], seal[1]] as const)
    return address && isBlockWithin(address, this.file.size) ? address : super.footerAddress(seal)
  }
}
