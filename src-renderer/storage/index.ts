export { default as GoneSubject } from './GoneSubject.vue'
export { useWork } from './use-work'
