import type { RowsCalls } from '../../../src-engine/query/calls/rows-api'
import type { Shapes } from './common'

export const ROWS_SHAPES: Shapes<RowsCalls> = {}
