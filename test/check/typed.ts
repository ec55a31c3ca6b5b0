import { checkTypes } from '../../build/check/types/check-types.ts'
import { parseLesson } from '../../build/lesson/parse.ts'
import { builtInDefaults } from '../../build/lesson/settings.ts'
import { Project } from '../support/project.ts'

/** Types many lessons in one run of the compiler. Returns the errors by file. */
export async function typeErrors(files) {
  const { root } = new Project(files)
  const defaults = { ...builtInDefaults, interactive: true }
  const lessons = []
  for (const [file, text] of Object.entries(files)) {
    if (file.endsWith('.md')) lessons.push((await parseLesson(file, text, { defaults })).lesson)
  }
  const { syntax, types } = await checkTypes(root, lessons)
  const byFile = Object.fromEntries(Object.keys(files).map((file) => [file, []]))
  for (const each of [...syntax, ...types]) byFile[each.place.file].push(each)
  return byFile
}

export function lessonOf(cells) {
  return cells.map((code) => (/^(?:```|:::)/.test(code) ? `${code}\n` : `\`\`\`ts\n${code}\n\`\`\`\n`)).join('\n')
}
