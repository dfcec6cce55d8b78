import type { TableStore } from '../../store'
import type { ScanRange } from './candidates'
import { LegacyScan } from './legacy-scan'
import { MergingScan } from './merging-scan'
import type { ResumableScan, Scan, ScanSpec } from './merging-scan'
import type { Profile, StageProbe } from './profile'
import type { AccessPath, Stage } from './stage'
import { StaticScan } from './static-scan'

/** The operators that run an access path. */
export function openScan(
  table: TableStore,
  { heads, rows }: AccessPath,
  spec: Omit<ScanSpec, 'stage' | 'probe'>,
  profile: Profile | undefined,
): Scan {
  const scanOf = (stage: Stage, gives: ScanSpec['gives'], probe: StageProbe | undefined): ResumableScan => {
    const whole = { ...spec, stage, gives, probe }
    const lookUp = stage.searched.at(0)?.lookUp
    const scan = lookUp ? new LegacyScan(table, lookUp, whole) : new MergingScan(table, whole)
    return probe ? metered(scan, probe) : scan
  }
  const ofHeads = heads && scanOf(heads, 'heads', profile?.heads)
  const ofRows = rows && scanOf(rows, spec.gives, profile?.rows)
  return ofHeads && ofRows ? new StaticScan(ofHeads, ofRows) : ((ofHeads ?? ofRows) as Scan)
}

function metered(scan: ResumableScan, { profile, seek, walk }: StageProbe): ResumableScan {
  return {
    open: (range: ScanRange) => profile.during(seek, () => scan.open(range)),
    next: () => profile.during(walk, () => scan.next()),
    passed: (key) => scan.passed(key),
  }
}
