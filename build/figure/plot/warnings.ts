import { plot } from '@observablehq/plot'
import { createDocument } from './dom.ts'

export interface Warning {
  message: string
  remedy: string
}

/** Runs Plot's code, which can only warn on the console, and adds what it says to `warnings`. */
export function collectingWarnings<T>(warnings: Warning[], run: () => T): T {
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
    const warning = parsed(text)
    if (!warnings.some(({ message }) => message === warning.message)) warnings.push(warning)
  }
  try {
    return run()
  } finally {
    console.warn = warn
    // Plot remembers its warnings until a plot is finished, and would count them against the next.
    if (hasWarned) plot({ document: createDocument() })
  }
}

function parsed(text: string): Warning {
  const [cause, ...advice] = text.replace(/^Warning: /, '').split(/(?<=\.) (?=[A-Z])/)
  return { message: `Plot warns: ${cause}`, remedy: advice.join(' ') || "Change the plot's options to match." }
}
