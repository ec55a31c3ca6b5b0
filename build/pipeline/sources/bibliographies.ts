// Reads the files that a lesson cites from. Each is parsed once, for all lessons and until it changes.
import path from 'node:path'
import { Bibliography, parseFile } from '../../citations/bibliography.ts'
import type { Contents } from '../../citations/source.ts'
import { decodeText } from '../../executor/kit/text.ts'
import type { BibliographyFile } from '../../lesson/citation.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { pathBetween } from '../../lesson/link-paths.ts'
import { cleanSource, type Reporter } from '../../lesson/reporter.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { type Input, readInput } from '../../shared/inputs.ts'
import { isUserError } from '../../shared/user-error.ts'
import { placeOfKey } from '../config/load.ts'
import type { Project } from '../project.ts'

interface ReadFile {
  input: Input
  parsed: Promise<Contents>
}

/** Only the latest version of each is kept, so a long preview does not grow. */
const files = new Map<string, ReadFile>()
const lists = new Map<string, { version: string; bibliography: Bibliography }>()

/** It adds the files to `inputs`, even those that are missing. */
export async function readBibliography(
  project: Project,
  lesson: Lesson,
  inputs: Input[],
  reporter: Reporter,
): Promise<Bibliography | undefined> {
  const named = lesson.settings.bibliographies ?? []
  const read = named.flatMap((each) => {
    const name = `${project.root}\n${each.file}`
    const input = project.fingerprints.input('content', each.file)
    try {
      const known = files.get(name)
      const file = known?.input[2] === input[2] ? known : readFile(project, each, input)
      files.set(name, file)
      inputs.push(file.input)
      return file
    } catch (thrown) {
      inputs.push(input)
      reporter.diagnostics.push(cannotRead(project, lesson, each, thrown))
      return []
    }
  })
  if (read.length < named.length) return undefined

  const name = [project.root, ...named.map(({ file }) => file)].join('\n')
  const version = read.map(({ input }) => input[2]).join()
  const contents = await Promise.all(read.map(({ parsed }) => parsed))
  if (lists.get(name)?.version !== version) lists.set(name, { version, bibliography: new Bibliography(contents) })
  return lists.get(name)?.bibliography
}

function readFile({ root }: Project, { file }: BibliographyFile, [, , kind]: Input): ReadFile {
  // A pipe would never end.
  if (kind === 'device') throw Object.assign(new Error(), { code: 'not an ordinary file' })
  const { input, bytes } = readInput(root, file)
  return { input, parsed: parseFile(file, cleanSource(decodeText(bytes, path.basename(file)))) }
}

function cannotRead(project: Project, lesson: Lesson, named: BibliographyFile, thrown: unknown): Diagnostic {
  const { root, configFile, fingerprints } = project
  const { typed, file } = named
  if (isUserError(thrown)) return error('bibliography', { file }, thrown.message, thrown.remedy)
  const place = named.place ?? placeOfKey(root, configFile as string, 'bibliography')
  const { code } = thrown as NodeJS.ErrnoException
  if (code !== 'ENOENT')
    return error(
      'bibliography',
      place,
      `\`${file}\` cannot be read (${code}).`,
      'Check that it is a file, and its permissions.',
    )
  const base = path.posix.basename(file)
  const meant = [typed, base, `lessons/${base}`].find((each) => fingerprints.of('exists', each) === 'file')
  const rule = `This path is relative to the ${named.place ? 'lesson, as that of a link is' : 'project'}.`
  const fix = meant ? ` Did you mean \`${named.place ? pathBetween(lesson.file, meant) : meant}\`?` : ''
  return error('bibliography', place, `There is no file \`${file}\`.`, rule + fix)
}
