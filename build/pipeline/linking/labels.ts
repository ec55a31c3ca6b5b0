import type { Summary, Target, UsedLabel } from '../../join/joined.ts'
import { suggester } from '../../join/suggester.ts'
import { kindOfLabel } from '../../lesson/labels.ts'
import { listed } from '../../lesson/reporter.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { nearMiss } from '../../shared/nearest.ts'

export interface Found {
  target: Target
  lesson: Summary
}

/** A course is a folder of `lessons/`. The lessons that stand beside those folders are one too. */
const courseOf = ({ id }: Summary): string => id.slice(0, id.indexOf('/') + 1)

const howToLabel = {
  figure: (name: string) =>
    `Draw it with \`figure('${name}', …, { caption: '…' })\`, or put \`{#fig-${name}}\` after a picture`,
  table: (name: string) =>
    `Give \`table\` the option \`name: '${name}'\`, or put \`: Caption {#tbl-${name}}\` under a table`,
}

/** Every label of the site. */
export class Labels {
  readonly #found = new Map<string, Found[]>()
  readonly #own = new Map<Summary, Map<string, Found[]>>()
  readonly #suggest = suggester(this.#found)

  constructor(lessons: Summary[]) {
    for (const lesson of lessons) {
      const own = new Map<string, Found[]>()
      this.#own.set(lesson, own)
      for (const target of lesson.targets ?? []) for (const each of [this.#found, own]) add(each, { target, lesson })
    }
  }

  /** Those in the lesson, else in its course, else in the site. Only a draft can refer to a draft. */
  find(label: string, from: Summary): Found[] {
    const own = this.#own.get(from)?.get(label)
    if (own) return own
    const all = (this.#found.get(label) ?? []).filter(({ lesson }) => from.draft || !lesson.draft)
    const inCourse = all.filter(({ lesson }) => courseOf(lesson) === courseOf(from))
    return inCourse.length > 0 ? inCourse : all
  }

  ambiguous({ label, place }: UsedLabel, found: Found[]): Diagnostic {
    const files = [...new Set(found.map(({ lesson }) => lesson.file))].sort()
    const where = files.length > 3 ? `${files.length} lessons, among them ${listed(files.slice(0, 2))}` : listed(files)
    const message = `This reference is ambiguous: the label \`${label}\` is in ${where}${files.length > 1 ? '' : ' more than once'}.`
    return error('ambiguous-reference', place, message, 'Rename the one that you mean, here and there.')
  }

  unknown({ label, place, inTex }: UsedLabel): Diagnostic {
    const [draft] = this.#found.get(label) ?? []
    if (draft) {
      const message = `This refers to \`${label}\` in \`${draft.lesson.file}\`, which is a draft.`
      return error('unknown-reference', place, message, 'Publish that lesson, or remove the reference until you do.')
    }
    const nearest = this.#suggest(label)
    const typed = (name: string): string => `\`${inTex ? '' : '@'}${name}\``
    const isAlike = nearest && kindOfLabel(nearest) === kindOfLabel(label)
    const remedy =
      nearest && nearMiss(label, [nearest])
        ? `Did you mean ${typed(nearest)}?`
        : `${isAlike ? `The nearest label is ${typed(nearest)}. ` : ''}${addLabel(label, inTex)}`
    return error('unknown-reference', place, `No published lesson has the label \`${label}\`.`, remedy)
  }
}

function add(byLabel: Map<string, Found[]>, found: Found): void {
  const others = byLabel.get(found.target.label)
  if (others) others.push(found)
  else byLabel.set(found.target.label, [found])
}

function addLabel(label: string, inTex?: boolean): string {
  if (inTex)
    return `Put \`\\label{${label}}\` in an \`equation\` or \`align\`, or \`{#${label}}\` after a formula's \`$$\`.`
  const kind = kindOfLabel(label)
  const name = label.slice(label.indexOf('-') + 1)
  const where = kind === 'equation' ? "a formula's `$$`" : kind === 'section' ? 'a heading' : `\`:::${kind}\``
  const how = kind === 'figure' || kind === 'table' ? howToLabel[kind](name) : `Put \`{#${label}}\` after ${where}`
  return `${how}. If it is no reference, write \`\\@${label}\`.`
}
