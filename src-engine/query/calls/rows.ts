import type { Handlers } from './handlers'
import type { RowsCalls } from './rows-api'

export const ROWS_CALLS: Handlers<RowsCalls> = {}
