import type { Handlers } from './handlers'
import type { WizardCalls } from './wizard-api'

export const WIZARD_CALLS: Handlers<WizardCalls> = {}
