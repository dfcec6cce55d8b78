import type { ExportCalls } from '../../../src-engine/query/calls/export-api'
import type { Shapes } from './common'

export const EXPORT_SHAPES: Shapes<ExportCalls> = {}
