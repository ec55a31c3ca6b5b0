// The ways in which people and other tools ask for a cell to be hidden, and the option of ours that each one means.

export type HidingOption = 'include' | 'echo' | 'output'

const meaning = (option: HidingOption, words: string): [string, HidingOption][] =>
  words.split(' ').map((word) => [word, option])

/** The words for a cell and its parts, and the option that hides each. */
const parts = new Map([
  ...meaning('include', 'cell cells block chunk all setup answer answers solution solutions'),
  ...meaning('echo', 'code input inputs source echo'),
  ...meaning('output', 'output outputs result results stdout stderr'),
])
const fillers = new Set(
  'please todo this the me it is be should must keep and only whole below next line lines start begin'.split(' '),
)
const states = ['hidden', 'private', 'secret', 'invisible']
const hideSynonym =
  /\b(?:do not|don t|dont|never|not) (?:be )?(?:show|display|publish|render|echo)(?:n|ed)?\b|^not(?= for (?:reader|student|learner))/
const audience = / (?:from|to|for|in|on) (?:the )?(?:readers?|students?|learners?|page|site|lesson|html|output)$/
const clauseBreak = /[:;,.!](?:\s|$)|\s[-–(]\s?(?!>)|—|\s(?:because|since)\s/

export const saysNo = (value: unknown): boolean => /^(?:false|f|no|n|off|0|none|never|hide)$/i.test(String(value))
export const saysYes = (value: unknown): boolean => /^(?:true|t|yes|y|on|1)$/i.test(String(value))

/** A name without its case and punctuation, so that `hide-input`, `hide_input` and `hideInput` are one. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}

/** For a tag or a class: `hide`, `remove-input`, `.hidden`. */
export function hiddenByTag(tag: string): HidingOption | undefined {
  const name = plainName(tag)
  if (name === 'hide' || states.includes(name)) return 'include'
  return parts.get(/^(?:hide|hidden|remove|no)(.+)/.exec(name)?.[1] ?? '')
}

/** For an option: `echo=FALSE`, `results='hide'`, `tags: [remove-cell]`, `hide_input: true`, `showCode: false`. */
export function hiddenByOption(given: string, value: string): HidingOption | undefined {
  const name = plainName(given)
  const words = value.match(/[\w-]+/g) ?? []
  if (['tags', 'class', 'classes'].includes(name)) return words.map(hiddenByTag).find(Boolean)
  if (words.length === 0 || saysYes(words[0])) return hiddenByTag(name)
  if (!saysNo(words[0])) return undefined
  if (['include', 'show', 'display', 'visible', 'publish', 'published'].includes(name)) return 'include'
  return parts.get(/^(?:show|display|(?=echo|output|results))(.+)/.exec(name)?.[1] ?? '')
}

/** For a command that names only the cell: "hide this cell", "don't show the code". Not for "hide the labels". */
export function hiddenByCommand(comment: string): HidingOption | undefined {
  const [first = '', ...later] = clausesOf(comment).map((clause) => clause.replace(hideSynonym, 'hide'))
  // A later clause must point at the cell: "if it is empty, hide it" is about the first.
  return [first, ...later.filter((clause) => / (?:this|cell)\b/.test(clause) || audience.test(clause))]
    .map(commandIn)
    .find(Boolean)
}

function commandIn(sentence: string): HidingOption | undefined {
  const [verb, ...objects] = meaningfulWords(sentence)
  if (verb !== 'hide') return undefined
  const [option, ...others] = new Set(objects.map((word) => parts.get(word)))
  if (objects.every((word) => parts.has(word))) return option && others.length === 0 ? option : 'include'
  return sentence.includes('hide this cell') || audience.test(sentence) ? 'include' : undefined
}

/** For a description of the cell, a tag, or a typo for `hide`: "hidden", "this cell is private", "remove-input". */
export function hiddenByLabel(comment: string): HidingOption | undefined {
  const [label = ''] = comment.split(clauseBreak, 1)
  const [first = '', second = ''] = clausesOf(comment)
  // "Setup (hidden)", but not "hidden: 16 units".
  if (parts.get(first) === 'include' && [...states, 'hide'].includes(second)) return 'include'
  if (/^\d/.test(second)) return undefined
  if (/^(?:[a-z_-]+|no echo)$/i.test(label)) {
    const isTypo = /^h(?=.*d)(?=.*i)[iden]{2,5}$/i.test(label) && label.toLowerCase() !== 'hind'
    return isTypo ? 'include' : hiddenByTag(label)
  }
  const words = meaningfulWords(first)
  const [state = '', ...others] = words.filter((word) => parts.get(word) !== 'include')
  if (state === 'remove') return others.length === 0 && words.includes('cell') ? 'include' : undefined
  if (!states.includes(state) || /[=>]/.test(label)) return undefined
  return others.length === 0 ? 'include' : [state, ...others].join() === 'hidden,code' ? 'echo' : undefined
}

/** A comment's clauses, in lower case and with one space between their words. */
function clausesOf(comment: string): string[] {
  return comment
    .toLowerCase()
    .replace(/^(?:todo|note):/, '')
    .replace('answer key', 'answers')
    .split(clauseBreak)
    .map((clause) => (clause.match(/[\p{L}\p{N}=]+|[(.[]/gu) ?? []).join(' '))
}

function meaningfulWords(sentence: string): string[] {
  return sentence
    .replace(audience, '')
    .split(' ')
    .filter((word) => !fillers.has(word))
}
