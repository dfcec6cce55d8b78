export { api, onHostEvent, whenHostGone } from './client'
