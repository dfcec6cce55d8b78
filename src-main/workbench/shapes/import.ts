import type { ImportCalls } from '../../../src-engine/query/calls/import-api'
import type { Shapes } from './common'

export const IMPORT_SHAPES = {} as Shapes<ImportCalls>
