export type WizardCalls = Record<never, never>
