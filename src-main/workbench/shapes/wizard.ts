import type { WizardCalls } from '../../../src-engine/query/calls/wizard-api'
import type { Shapes } from './common'

export const WIZARD_SHAPES: Shapes<WizardCalls> = {}
