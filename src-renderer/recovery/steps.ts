export type Step = 'check' | 'salvage' | 'snapshot' | 'restore'

export interface StepProps {
  /** The directory. It may be open, closed, or too damaged to open. */
  readonly path: string
  readonly damaged: boolean
}

export interface StepEvents {
  close: []
  /** Goes on from a check that found damage. */
  mend: [step: Step]
}
