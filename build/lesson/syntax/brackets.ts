// Pandoc's `^[inline note]` and `[span]{.class}`. Each end is a token, and they are paired in the tree.
import type { FootnoteDefinition, Literal, Parent, PhrasingContent, Root, RootContent } from 'mdast'
import type { State, TokenizeContext, Tokenizer } from 'micromark-util-types'
import { type Attributes, classesOf, leadingAttributes } from '../attributes.ts'
import { htmlNode, openingTag } from '../foreign/tags.ts'
import { hidingAttribute } from '../hiding/attributes.ts'
import { respell } from '../respellings.ts'
import { currentSource, matchAt } from './confine.ts'
import { code, leafNode, Steps, type Syntax } from './syntax.ts'

interface Bracket extends Literal {
  type: 'bracket'
}

declare module 'mdast' {
  interface PhrasingContentMap {
    bracket: Bracket
  }
}

/** Brackets in code, in a formula or after a backslash do not count, and a blank line ends the search. */
const marks = /\\[^\n]|`[^`\n]*`|\$(?!\s)[^$\n]*(?<!\s)\$(?!\d)|[[\]]|\n[ \t>]*\n/g
/** It bounds how often one stretch is searched. */
const deepest = 20
const tags = new Map([
  ['underline', 'u'],
  ['mark', 'mark'],
])
const inMargin = ['aside', 'column-margin']

/** By the offset of each closing bracket that is awaited, the offset at which its token ends. */
const awaited = new WeakMap<TokenizeContext, Map<number, number>>()

function closingBracket(from: number): number | undefined {
  marks.lastIndex = from
  for (let depth = 1; depth < deepest; ) {
    const found = marks.exec(currentSource())
    if (!found || found[0].startsWith('\n')) break
    if (found[0] === '[') depth++
    else if (found[0] === ']' && --depth === 0) return found.index
  }
  return undefined
}

/** The length of a span's braces. Those that ask to hide it stay text, which is refused. */
function bracesAt(offset: number): number | undefined {
  const found = leadingAttributes(matchAt(/\{(?= ?(?:[.#:]|[\w-]+=))[^\n]{0,500}/y, offset)?.[0] ?? '')
  return found && !hidingAttribute(found.attributes) ? found.length : undefined
}

/** A note has words. `x^[2]` is a power, `^[a-z]` a pattern, and `^[text](url)` a caret and a link. */
function isNote(from: number, to: number): boolean {
  const inside = currentSource().slice(from, to)
  const hasWords = /[a-z]{3}|[a-z]{2}\W?\s|\b[a-z]\. |[$`@]|\{\{|(?!\p{Script=Greek})[^\P{L}a-z]/iu.test(inside)
  const isPattern = !/\s/.test(inside) && (/a-z|0-9/i.test(inside) || Boolean(matchAt(/[+${]/y, to + 1)))
  return hasWords && !isPattern && !matchAt(/\(/y, to + 1)
}

const opener: Tokenizer = function (effects, ok, nok) {
  const { offset } = this.now()
  const [typed] = matchAt(/\^\[(?![\]^])|(?<!\])\[/y, offset) ?? []
  const closer = typed && closingBracket(offset + typed.length)
  if (!typed || !closer) return nok
  const more = typed === '[' ? bracesAt(closer + 1) : isNote(offset + 2, closer) ? 0 : undefined
  if (more === undefined) return nok
  awaited.set(this, (awaited.get(this) ?? new Map()).set(closer, closer + 1 + more))
  return bracket(this, new Steps(effects), offset + typed.length, ok)
}

const closer: Tokenizer = function (effects, ok, nok) {
  const end = awaited.get(this)?.get(this.now().offset)
  return end ? bracket(this, new Steps(effects), end, ok) : nok
}

function bracket(context: TokenizeContext, step: Steps, end: number, ok: State): State {
  return step.enter(['bracket'], step.upTo(context, end, step.exit(['bracket'], ok)))
}

function pairAll(tree: Root): void {
  const notes: FootnoteDefinition[] = []

  function visit(parent: Parent): void {
    const children: RootContent[] = []
    const open: number[] = []
    for (const node of parent.children) {
      if ('children' in node) visit(node)
      const start = node.type === 'bracket' && node.value.startsWith(']') ? open.pop() : undefined
      if (start === undefined) {
        if (node.type === 'bracket' && !node.value.startsWith(']')) open.push(children.length)
        children.push(node)
      } else {
        const [first, ...inside] = children.splice(start) as [Bracket, ...PhrasingContent[]]
        for (const each of pair(first, inside, node as Bracket)) children.push(each)
      }
    }
    parent.children = children.map((node) => (node.type === 'bracket' ? { ...node, type: 'text' } : node))
  }

  function pair(first: Bracket, inside: PhrasingContent[], last: Bracket): RootContent[] {
    const attributes: Attributes = leadingAttributes(last.value.slice(1))?.attributes ?? {}
    const classes = classesOf(attributes)
    const shownAs = (before: string, after: string): void =>
      respell(tree, [...offsetsOf(first), before], [...offsetsOf(last), after])
    if (first.value === '^[' || classes.some((name) => inMargin.includes(name))) {
      const identifier = `inline:${notes.length + 1}`
      const position = first.position && last.position && { start: first.position.start, end: last.position.end }
      notes.push({
        type: 'footnoteDefinition',
        identifier,
        children: [{ type: 'paragraph', children: inside, position }],
      })
      shownAs(' (', ')')
      return [{ type: 'footnoteReference', identifier, position }]
    }
    const name = classes.map((each) => tags.get(each)).find(Boolean) ?? 'span'
    if (classes.includes('smallcaps')) attributes.style = `font-variant:small-caps;${attributes.style ?? ''}`
    const [before, after] = [openingTag(name, attributes), `</${name}>`]
    shownAs(before, after)
    return [htmlNode(before, first.position), ...inside, htmlNode(after, last.position)]
  }

  visit(tree)
  tree.children = tree.children.concat(notes)
}

function offsetsOf({ position }: Bracket): [from: number, to: number] {
  return [position?.start.offset ?? 0, position?.end.offset ?? 0]
}

export const bracketSyntax: Syntax = [
  { text: { [code('^')]: { tokenize: opener }, [code('[')]: { tokenize: opener }, [code(']')]: { tokenize: closer } } },
  { exit: { bracket: leafNode((value) => ({ type: 'bracket', value })) }, transforms: [pairAll] },
]
