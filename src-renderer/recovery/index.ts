export { default as DamageNotice } from './DamageNotice.vue'
export { default as RecoveryCommands } from './RecoveryCommands.vue'
