export { generatePassword, isLoopback, USER } from './access'
export { DATA_CENTRE } from './node-tables'
export { checkCanListen, ProtocolServer } from './server'
export type { ServerOptions } from './server'
