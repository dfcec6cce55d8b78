export { checkScript } from './script-checker'
