// Finds what each value in a formula stands next to. It reads the MathML, where macros have been expanded.
import type { Role } from '../shared/set-number.ts'

interface Box {
  name: string
  /** Its start tag. */
  tag: string
  text: string
  children: Box[]
  parent?: Box
  before?: Box
  after?: Box
  /** How many of its children so far are bars. */
  bars: number
  /** It is the second of a pair of bars. */
  closesBars?: boolean
}

/** They only group or style what they hold. */
const rows = /^(?:mrow|mstyle|mpadded)$/
/** They act as their first child does. */
const scripted = /^m(?:sub|sup|subsup|over|under|underover)$/
const operators = /^[-−+±∓×⋅·∗*⋆∘∙⊕⊖⊗⊙∑∏∫]$/
const dividers = /^[/∕÷\u2061]$/
/** Temml writes a bar as an identifier, so only a count says whether it opens or closes. */
const bars = /^[|‖∥]$/
const closers = /^[)\]}⟩⌋⌉!′]$/
/** Degrees and the marks of footnotes and of significance are no powers. */
const marksAbove = /^[∘°∗*⋆†‡]+$/

function boxesOf(mathml: string): Box[] {
  const boxes: Box[] = []
  let open: Box | undefined
  for (const [tag, slash, name = '', text] of mathml.matchAll(/<(\/?)(\w+)[^>]*>|([^<]+)/g)) {
    if (text && open) {
      open.text += text
      if (open.parent && bars.test(text)) open.closesBars = ++open.parent.bars % 2 === 0
    } else if (slash) open = open?.parent
    else if (name) {
      const box: Box = { name, tag, text: '', children: [], bars: 0, parent: open, before: open?.children.at(-1) }
      if (box.before) box.before.after = box
      open?.children.push(box)
      boxes.push(box)
      if (!tag.endsWith('/>')) open = box
    }
  }
  return boxes
}

const textOf = (box: Box): string => box.text + box.children.map(textOf).join('')

/** What a box makes of a value after it. One that is only a small space leaves that to the box before. */
function roleAfter(box: Box): Role | undefined {
  const { name, text, children } = box
  if (rows.test(name)) return roleAfterAll(children.at(-1))
  if (scripted.test(name)) return children[0] && roleAfter(children[0])
  if (name === 'mspace') return Number(/ width="([\d.]+)em/.exec(box.tag)?.[1]) >= 1 ? 'alone' : undefined
  if (name === 'mtext') return text.trim() ? (isValue(text) ? 'factor' : 'alone') : undefined
  if (operators.test(text)) return 'operand'
  if (dividers.test(text)) return 'divisor'
  if (bars.test(text)) return box.closesBars || box.tag.includes('form="postfix"') ? 'factor' : 'alone'
  if (name === 'mo') return closers.test(text) && !box.tag.includes('form="prefix"') ? 'factor' : 'alone'
  return 'factor'
}

function roleAfterAll(last: Box | undefined): Role | undefined {
  for (let box = last; box; box = box.before) {
    const role = roleAfter(box)
    if (role) return role
  }
  return undefined
}

function isBase(value: Box): boolean {
  let box = value
  while (box.parent && rows.test(box.parent.name) && box.parent.children.length === 1) box = box.parent
  if (box.after?.text === '!') return true
  const power = !box.before && /^m(?:sub)?sup$/.test(box.parent?.name ?? '') && box.parent?.children.at(-1)
  return !!power && !marksAbove.test(textOf(power)) && (power.name !== 'mtext' || isValue(power.text))
}

function roleOf(value: Box): Role {
  if (!isValue(value.text)) return 'words'
  if (isBase(value)) return 'base'
  for (let box = value; box.parent; box = box.parent) {
    const isRow = rows.test(box.parent.name) || /^(?:math|mtd|msqrt|menclose)$/.test(box.parent.name)
    const role = isRow && roleAfterAll(box.before)
    if (role) return role
    if (!rows.test(box.parent.name) && (box.before || !scripted.test(box.parent.name))) break
  }
  return 'alone'
}

/** A value passes through Temml as one private-use character, so that nothing in it is ever read as TeX. */
export const firstMark = 0xf0000
const valueMarks = /[\u{f0000}-\u{ffffd}]/gu

const isValue = (text: string): boolean => /^[\u{f0000}-\u{ffffd}]$/u.test(text)

/** For each value's mark in the text of `mathml`, in order. */
export function rolesIn(mathml: string): { index: number; role: Role }[] {
  return boxesOf(mathml).flatMap((box) =>
    (box.text.match(valueMarks) ?? []).map((mark) => ({
      index: (mark.codePointAt(0) as number) - firstMark,
      role: roleOf(box),
    })),
  )
}
