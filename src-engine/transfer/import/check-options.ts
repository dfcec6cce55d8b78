import { invalid } from '../../errors'
import { excerpt } from '../../types'
import { compileDateTimeFormat } from '../date-time-format'
import type { ImportOptions } from '../import-options'

/** Throws for a bad value. Gives the options that are set, with the encoding under its usual name. */
export function checkOptions(options: ImportOptions): ImportOptions {
  const { delimiter, quote, encoding, dateFormat, firstYear, skipLines } = options
  if (delimiter !== undefined && !/^[^\r\n]$/.test(delimiter)) {
    throw invalid(`The delimiter must be one character other than a line break, not '${excerpt(delimiter)}'`)
  }
  if (quote !== undefined && !/^[^\r\n]?$/.test(quote)) {
    throw invalid(`The quote must be one character other than a line break, or none, not '${excerpt(quote)}'`)
  }
  if (delimiter === (quote ?? '"')) throw invalid('The delimiter must differ from the quote')
  if (firstYear !== undefined && !(Number.isInteger(firstYear) && firstYear >= 1000 && firstYear <= 9900)) {
    throw invalid(`The first year must be from 1000 to 9900, not ${firstYear}`)
  }
  if (skipLines !== undefined && !(Number.isInteger(skipLines) && skipLines >= 0)) {
    throw invalid(`The lines to skip must be a whole number, 0 or more, not ${skipLines}`)
  }
  if (dateFormat !== undefined) compileDateTimeFormat(dateFormat, 'The date format')
  const named = { ...options, encoding: encoding === undefined ? undefined : usualName(encoding) }
  return Object.fromEntries(Object.entries(named).filter(([, value]) => value !== undefined))
}

function usualName(encoding: string): string {
  try {
    return new TextDecoder(encoding).encoding
  } catch {
    throw invalid(`'${excerpt(encoding)}' is not the name of an encoding, such as utf-8, utf-16le or windows-1252`)
  }
}
