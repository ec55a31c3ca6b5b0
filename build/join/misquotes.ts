// Braces that were meant as `{{path#key}}`, and miss its syntax.
import type { Lesson } from '../lesson/lesson.ts'
import { linkTarget } from '../lesson/link-paths.ts'
import { readPlaceholder } from '../lesson/placeholders.ts'
import { placeOf } from '../lesson/places.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import { type Braces, positionOf } from './braces.ts'
import type { IsFile } from './links.ts'

/** A path, perhaps in a link's angle brackets, and what follows it. A shortcode such as `{{< ref a.md#b >}}` is not one. */
const pathAndRest = /^\s*<?(?![\s<])([^#"<>]+?)(\.md\b|(?=>?\s*#))>?\s*([#:./]?)\s*(.*?)\s*$/is
const keyAndSpec = /^([\p{L}_][\p{L}\p{M}\p{N}_]*)>?\s*(?::\s*(\S*?))?>?$/u

/** An error for each of `found` that plainly names a lesson, and a warning for each that only has the shape `word#key`. */
export function misquotesAmong(found: Braces[], lesson: Lesson, isFile?: IsFile): Map<Braces, Diagnostic> {
  const exists = (path: string): boolean => isFile?.(linkTarget(lesson.file, path).source) ?? false
  const diagnostics = new Map<Braces, Diagnostic>()
  for (const braces of found) {
    const { typed, inside, isSingle, inTex } = braces
    const [, stem, extension, mark, rest = ''] = pathAndRest.exec(inside.replaceAll('\\_', '_')) ?? []
    if (!stem) continue
    const named = [`${stem}.md`, `${stem}/index.md`].find(exists)
    const [, key, spec] = keyAndSpec.exec(rest) ?? []
    const hasBothParts = Boolean(extension) && mark === '#'
    const isSure = isSingle ? hasBothParts && Boolean(named) : hasBothParts || Boolean(named)
    const hasShape = !isSingle && !inTex && mark === '#' && key !== undefined && !/[\s:]/.test(stem)
    if (!isSure && !hasShape) continue

    const path = named ?? `${stem}.md`
    const meant = key && `{{${path}#${key}${spec ? `:${spec}` : ''}}}`
    const fix = meant && readPlaceholder(meant) ? `Did you mean \`${meant}\`?` : howToQuote(path)
    diagnostics.set(braces, {
      severity: isSure ? 'error' : 'warning',
      code: isSure ? 'quoted-lesson' : 'stray-braces',
      place: placeOf(lesson, { position: braces.position ?? positionOf(typed, lesson) }),
      message: `\`${typed.replaceAll('\n', ' ')}\` looks like a value from another lesson, but is not a placeholder.`,
      remedy: inTex ? fix : `${fix} To keep the braces, put a backslash before them.`,
    })
  }
  return diagnostics
}

function howToQuote(path: string): string {
  const shown = readPlaceholder(`{{${path}#key}}`) ? path : 'lesson.md'
  return `Give the path of a lesson in this project and a key that it records: \`{{${shown}#key}}\` or \`{{${shown}#key:.1%}}\`.`
}
