import { parseLesson } from '../../build/lesson/parse.ts'
import { builtInDefaults } from '../../build/lesson/settings.ts'

export const read = (text, { file = 'lessons/a.md', defaults = builtInDefaults, ...options } = {}) =>
  parseLesson(file, text, { defaults, ...options })

/** One line for each diagnostic: place, cause and remedy. */
export const said = (diagnostics) =>
  diagnostics.map(({ place, message, remedy }) => `${place.line}:${place.column} ${message} ${remedy}`)

export const faults = async (text, options) => said((await read(text, options)).diagnostics)
