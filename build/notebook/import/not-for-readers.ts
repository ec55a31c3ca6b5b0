// Cells that a notebook's own tools keep from students or from an audience. Only their author can say what may be shown.
import { plainName } from '../../lesson/hiding/words.ts'
import { objectIn, textIn } from './json.ts'
import type { NotebookCell } from './read-notebook.ts'

const solution = 'a solution'
const hiddenTests = 'hidden tests'
const markScheme = 'a mark scheme'
const gradersMarks = 'a grader’s marks'
const notes = 'speaker’s notes'
const forTeachers = 'something for teachers only'

/** What a cell holds, by the name that a tag, a class, or a `BEGIN …` line gives it. */
const kinds = new Map(
  Object.entries({
    [solution]: 'solution answer modelanswer answerkey otterassignsolution',
    [hiddenTests]: 'hiddentest',
    [markScheme]: 'markscheme markingscheme rubric',
    [notes]: 'speakernote presenternote',
    [forTeachers]: 'teacher teacheronly teachernote instructor instructoronly instructornote grader otterignore',
  }).flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind])),
)
/** Otter's other regions. Their names are too common to count as tags. */
const gradersRegions = ['test', 'testconfig', 'question', 'assignment', 'prompt']

/** nbgrader's `### BEGIN SOLUTION` and `=== BEGIN MARK SCHEME ===`, Otter's `# BEGIN TESTS`, and their ends. */
const regionLine =
  /^([^\p{L}\n]{0,200})(?:(BEGIN|START|END)[ _-]([A-Z][A-Z _-]{3,20})|([A-Z][A-Z _-]{3,20})[ _-](BEGIN|START|END))[^\p{L}\n]*$/gimu
/** A class of Quarto's or reveal.js's, or a directive of MyST's. */
const blockName = /^ {0,3}(?::{3,} *\{?\.?|`{3,}\{)([a-z]+)|<(?:aside|div) class=["']([a-z-]+)/gim

const marksInCode: [RegExp, kind: string][] = [
  [/(?:#|\/\/) ?SOLUTION(?: NO PROMPT)?[ \t]*$/m, solution],
  [/^(?:#+|\/\/) ?hidden[ _]?(?:auto|hashed auto)?tests?\b/im, hiddenTests],
  [/^[ \t]*#+ ?(?:(?:HASHED )?AUTOTEST\b|(?:TEST|IGNORE) *#*$)|^## (?:Test|Ignore) ##/m, gradersMarks],
]
/** A lesson's own cell may start so, and is shown on purpose. */
const solutionTitle = /^(?:#+|\/\/|%) ?(?:@title |to_remove |\| ?)?(?:solution|answer)(?::? ?(?:true)?)$/im
const marksInProse: [RegExp, kind: string][] = [
  [/^(?:\*\*|<strong>)SOLUTION\b/m, solution],
  [/^# ASSIGNMENT CONFIG/m, gradersMarks],
]

/** For each cell, what it holds that is not for readers. */
export function notForReaders(cells: NotebookCell[]): string[][] {
  // Otter's regions span cells.
  const open = new Set<string>()
  return cells.map((cell) => {
    const found = [...open, ...byMetadata(cell), ...byText(cell)]
    for (const [line, lead = '', edgeBefore, nameAfter, nameBefore, edgeAfter] of cell.source.matchAll(regionLine)) {
      const [edge, name] = [edgeBefore ?? edgeAfter ?? '', nameAfter ?? nameBefore ?? '']
      const isUpperCase = line === line.toUpperCase()
      // Otter leaves `<!-- BEGIN QUESTION -->` in the students' copy.
      const isGraders = isUpperCase && !lead.includes('<') && gradersRegions.includes(singular(name))
      const kind = kindOf(name) ?? (isGraders ? gradersMarks : undefined)
      if (!kind || !(isUpperCase || cell.type === 'code')) continue
      found.push(kind)
      if (edge.toUpperCase() === 'END') open.delete(kind)
      else if (kind !== gradersMarks) open.add(kind)
    }
    return [...new Set(found)]
  })
}

/** `Solutions` and `solution-cell` are both `solution`. */
function singular(name: string): string {
  return plainName(name).replace(/s?(?:cell)?s?$/, '')
}

function kindOf(name: string): string | undefined {
  return kinds.get(singular(name))
}

function byMetadata({ metadata, source }: NotebookCell): string[] {
  const nbgrader = objectIn(metadata.nbgrader)
  const slide = objectIn(metadata.slideshow).slide_type
  const typedTags = /^(?:#|\/\/)\| *tags:(.*)/m.exec(source)?.[1]?.split(',') ?? []
  // nbchkr's tags are `answer:q1`.
  const tags = [metadata.tags, typedTags].flat().map((tag) => textIn(tag).split(':')[0] ?? '')
  return [
    // The last two are of Jupyter's extensions for exercises.
    nbgrader.solution || metadata.solution || metadata.solution2 ? solution : undefined,
    nbgrader.grade || nbgrader.task ? gradersMarks : undefined,
    slide === 'notes' ? notes : slide === 'skip' ? 'something that the slides skip' : undefined,
    ...tags.map(kindOf),
  ].filter((kind) => kind !== undefined)
}

function byText({ type, source, metadata }: NotebookCell): string[] {
  const marks = (type === 'code' ? marksInCode : marksInProse).flatMap(([mark, kind]) =>
    mark.test(source) ? kind : [],
  )
  if (metadata.showwork) return marks
  if (type === 'code') return solutionTitle.test(source) ? [...marks, solution] : marks
  const names = Array.from(source.matchAll(blockName), ([, block, element]) => block ?? element ?? '')
  return [...marks, ...names.flatMap((name) => (name === 'notes' ? notes : (kindOf(name) ?? [])))]
}
