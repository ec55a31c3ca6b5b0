import type { PageLink } from '../../join/joined.ts'
import { lessonId } from '../../lesson/paths.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { nearest } from '../../shared/nearest.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { Project } from '../project.ts'
import { draftIndexOf } from '../sources/draft-folders.ts'

/** Checks links between pages. `lessons` may be a part of the project's; `generated` tells which other pages exist. */
export function checkLinks(lessons: BuiltLesson[], project: Project, generated: (id: string) => boolean): Diagnostic[] {
  const ids = new Set(project.files.map(lessonId))
  const built = new Map(lessons.map((lesson) => [lessonId(lesson.file), lesson]))

  function check({ page, anchor, place }: PageLink, from: BuiltLesson): Diagnostic | undefined {
    const broken = (message: string, remedy: string): Diagnostic => error('broken-link', place, message, remedy)
    const target = built.get(page)
    const index = from.draft ? undefined : draftIndexOf(project, `lessons/${page}.html`)
    // The index has an error of its own, which says enough.
    if (index?.hasErrors) return undefined
    if (index) {
      const message = `This links into a folder that \`${index.file}\` makes a draft.`
      return broken(message, 'Publish that folder, or remove the link until you do.')
    }
    if (target?.draft && !from.draft) {
      const message = `This links to \`${target.file}\`, which is a draft.`
      return broken(message, 'Publish that lesson, or remove the link until you do.')
    }
    if (!ids.has(page) && !generated(page)) {
      if (/(?:^|\/)_/.test(page)) {
        const message = `This links to \`lessons/${page}.md\`, but a name that starts with \`_\` makes no page.`
        return broken(message, 'Rename the file or its folder, or remove the link.')
      }
      const near = nearest(page, ids, Math.ceil(page.length / 2))
      const remedy = near ? `Did you mean \`lessons/${near}.md\`?` : "Links start from this lesson's folder."
      const folder = /^(.*)\/index$/.exec(page)?.[1]
      const message = folder
        ? `This links to \`lessons/${folder}\`, which is neither a file nor a folder with lessons.`
        : `This links to \`lessons/${page}.md\`, but there is no such lesson.`
      return broken(message, remedy)
    }
    // A lesson with errors, or of another shard, has no known anchors.
    const anchors = ids.has(page) ? target?.page?.summary.anchors : []
    if (!anchor || !anchors || anchors.includes(anchor)) return undefined
    const near = nearest(anchor, anchors)
    const remedy = near ? `Did you mean \`#${near}\`?` : 'Link to the page itself, or give it that heading.'
    return broken(`\`lessons/${page}.md\` has no heading or label \`#${anchor}\`.`, remedy)
  }

  return lessons.flatMap((lesson) => lesson.page?.summary.links.flatMap((link) => check(link, lesson) ?? []) ?? [])
}
