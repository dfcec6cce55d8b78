export { planSSTables } from './plan'
export { importSSTables } from './run'
