import { z } from 'zod'
import type { EngineCalls } from '../../../src-engine/query/calls/api'
import type { Shapes } from './common'
import { CELLS_SHAPES } from './cells'
import { CHECK_SHAPES } from './check'
import { EXPORT_SHAPES } from './export'
import { IMPORT_SHAPES } from './import'
import { PLAN_SHAPES } from './plan'
import { ROWS_SHAPES } from './rows'
import { SSTABLES_SHAPES } from './sstables'
import { STORAGE_SHAPES } from './storage'
import { WIZARD_SHAPES } from './wizard'

export const ENGINE_SHAPES: Shapes<EngineCalls> = {
  backgroundWork: z.null(),
  ...CELLS_SHAPES,
  ...CHECK_SHAPES,
  ...EXPORT_SHAPES,
  ...IMPORT_SHAPES,
  ...PLAN_SHAPES,
  ...ROWS_SHAPES,
  ...SSTABLES_SHAPES,
  ...STORAGE_SHAPES,
  ...WIZARD_SHAPES,
}
