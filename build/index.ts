import { readFile } from 'node:fs/promises'
import type { Kit } from './executor/kit/api.ts'
import { createKit } from './executor/kit/kit.ts'
import { Recorder } from './executor/kit/recorder.ts'
import type { TextOptions } from './executor/kit/text.ts'
import * as drawing from './figure/drawing.ts'

export type { CsvOptions, CsvRow } from './executor/kit/csv/csv.ts'
export type { Value } from './executor/kit/format.ts'
export type { InputOptions } from './executor/kit/input-options.ts'
export type { Rng } from './executor/kit/rng.ts'
export type { TableOptions } from './executor/kit/table.ts'
export type { TextOptions } from './executor/kit/text.ts'
export { type FigureSource, Plot } from './figure/drawing.ts'
export type { FigureOptions } from './figure/figure.ts'
export { type BuildOptions, build } from './pipeline/build.ts'
export { type Config, defineConfig } from './pipeline/config/config.ts'
export type { BuildResult } from './pipeline/result.ts'
export type { Diagnostic, Place } from './shared/diagnostic.ts'

/**
 * In a lesson, `showwork` means that lesson's own kit. This one serves a helper file that runs elsewhere, as in a unit
 * test: it checks its arguments, reads from the working folder, throws on a false claim and keeps nothing.
 */
function kit(): Kit {
  const raise = (error: Error): never => {
    throw error
  }
  return createKit(new Recorder({ overflow: raise }), {
    variation: 0,
    drawing: () => drawing,
    readBytes: (path) => readFile(path),
    warn: (message) => process.emitWarning(message),
    falseClaim: (text) => raise(new Error(`This claim is false: "${text}"`)),
  })
}

export const record: Kit['record'] = (key, value, spec) => kit().record(key, value, spec)
export const input: Kit['input'] = (key, value, options) => kit().input(key, value, options)
export const figure: Kit['figure'] = (name, source, options) => kit().figure(name, source, options)
export const table: Kit['table'] = (rows, options) => kit().table(rows, options)
export const claim: Kit['claim'] = (text, condition) => kit().claim(text, condition)
export const rng: Kit['rng'] = (seed) => kit().rng(seed)
export const readCsv: Kit['readCsv'] = (path, options) => kit().readCsv(path, options)
export const readJson: Kit['readJson'] = (path: string | URL, options?: TextOptions) => kit().readJson(path, options)
export const readText: Kit['readText'] = (path: string | URL, options?: TextOptions) => kit().readText(path, options)
