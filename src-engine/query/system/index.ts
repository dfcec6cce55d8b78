export { describe } from './describe'
export { systemRows } from './system-rows'
export { findSystemTable } from './system-tables'
