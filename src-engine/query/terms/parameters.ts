import type { ScalarKind } from '../../types'
import { isAssignable } from './assignment'
import type { Parameter } from './overload'

export const ANY: Parameter = { label: 'any' }

/** An argument without a type of its own takes that of the call's receiver. */
export const ANY_OR_RECEIVER: Parameter = {
  label: 'any',
  infer: (argument, { receiver }) => argument.preferred() ?? receiver,
}

export function fixed(kind: ScalarKind, label: string = kind): Parameter {
  return {
    label,
    infer: (argument) => argument.preferred() ?? { kind },
    requires: (type) => (isAssignable(type, { kind }) ? undefined : `an argument of type ${label}`),
  }
}

export function optional(parameter: Parameter): Parameter {
  return { ...parameter, label: `[${parameter.label}]`, optional: true }
}
