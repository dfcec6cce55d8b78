export interface Progress {
  /** "Reading zipcodes.csv" */
  readonly activity: string
  /** From 0 to 1, where it is known. */
  readonly fraction?: number
}
