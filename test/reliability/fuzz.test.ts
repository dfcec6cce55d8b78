import { test } from 'vitest'
import { fuzzCql } from '../fuzz/cql'
import { fuzzCsvPaths, fuzzImports, fuzzPlans, fuzzSettings } from '../fuzz/files'
import { fuzzFrames, fuzzValues } from '../fuzz/protocol'

// Each has its share of the inputs.
test('CQL gives a result or a refusal', () => fuzzCql(0.35))
test('frames get an answer or a refusal', () => fuzzFrames(0.15))
test('bound values are refused, or can be read back', () => fuzzValues(0.15))
test("COPY's two ways of reading CSV agree", () => fuzzCsvPaths(0.2))
test('files are imported or refused', () => fuzzImports(0.03))
test('settings are read or refused', () => fuzzSettings(0.06))
test('plans are drawn or refused', () => fuzzPlans(0.06))
