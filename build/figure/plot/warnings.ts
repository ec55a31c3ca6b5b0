import { plot } from '@observablehq/plot'
import { createDocument } from './dom.ts'

/** A figure's warnings: each message once, with its remedy. */
export type Warnings = Map<string, string>

/** Runs Plot's code, which can only warn on the console, and adds what it says to `warnings`. */
export function collectingWarnings<T>(warnings: Warnings, run: () => T): T {
  const { warn } = console
  let hasWarned = false
  console.warn = (...values: unknown[]): void => {
    const [text] = values
    // An author's accessor may print too.
    if (typeof text !== 'string' || !/^Warning: |^deprecated \w+ interface|^named iterables/.test(text)) {
      warn.apply(console, values)
      return
    }
    hasWarned = true
    // Plot's warnings have no codes: a first sentence, and then advice.
    const [cause, ...advice] = text.replace(/^Warning: /, '').split(/(?<=\.) (?=[A-Z])/)
    warnings.set(`Plot warns: ${cause}`, advice.join(' ') || "Change the plot's options to match.")
  }
  try {
    return run()
  } finally {
    console.warn = warn
    // Plot counts warnings until a plot is finished, and would put its warning icon on the next one.
    if (hasWarned) plot({ document: createDocument() })
  }
}
