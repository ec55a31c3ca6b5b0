import type { Node, PhrasingContent, Root, RootContent } from 'mdast'
import { type LanguageMark, labelOf, type Version, walkContainers } from '../nodes.ts'
import { addError, type Reporter } from '../reporter.ts'
import { joinLines, splitLines } from './phrase-lines.ts'

type Phrased = Node & { children: PhrasingContent[] }

/** Pairs the text after each `[hi]` with the text just before it. */
export function pairTranslations(tree: Root, ownLanguage: string, reporter: Reporter): void {
  walkContainers(tree, (parent) => {
    parent.children = pair(parent.children, ownLanguage, reporter)
  })
}

function pair(siblings: RootContent[], ownLanguage: string, reporter: Reporter): RootContent[] {
  const paired: RootContent[] = []
  let original: RootContent | undefined
  for (const node of siblings) {
    const phrase = phraseOf(node)
    const mark = phrase?.children[0]?.type === 'languageMark' ? phrase.children[0] : undefined
    if (phrase === node) refuseOwnLanguage(phrase, ownLanguage, reporter)
    const caption = mark && original && captionTranslatedBy(original, node, mark.lang)
    if (!mark || !phrase) original = node
    else if (caption) {
      for (const child of phrase.children) caption.push(child)
      continue
    } else if (original && (node.type === 'paragraph' || node.type === original.type) && isOneLine(original)) {
      for (const child of phrase.children) original.children.push(child)
      continue
    } else if (
      phrase.children.findLast(isMark)?.lang === mark.lang &&
      (phrase === node || original?.type === node.type)
    ) {
      phrase.children = phrase.children.filter((child) => !isMark(child))
      // Showing a translation hides its original, so only a node that is surely the original is linked to it.
      link(original?.type === node.type && !isUntranslatable(original, node) ? original : undefined, node, mark.lang)
    } else if (original?.type === 'paragraph' && node.type === 'paragraph') {
      for (const child of node.children) original.children.push(child)
      continue
    }
    paired.push(node)
  }
  for (const node of paired) if (node.type === 'paragraph' || isOneLine(node)) splitVersions(node)
  return paired
}

/** Another picture is no caption, but the figure in that language. */
function captionTranslatedBy(original: RootContent, node: RootContent, lang: string): PhrasingContent[] | undefined {
  if (original.type !== 'captioned' || node.type !== 'paragraph') return undefined
  const caption = labelOf(original)
  const isTranslated = caption?.some((child) => isMark(child) && child.lang === lang)
  return isTranslated || node.children.some(({ type }) => type.startsWith('image')) ? undefined : caption
}

/** A picture or formula on its own serves every language, unless the translation is another such. */
function isUntranslatable(original: RootContent, translation: RootContent): boolean {
  const isWordless = (node: RootContent): boolean =>
    'children' in node
      ? node.children.every(isWordless)
      : /^(?:image|imageReference|inlineMath|html)$/.test(node.type) || (node.type === 'text' && !node.value.trim())
  return isWordless(original) && !isWordless(translation)
}

function isMark(node: PhrasingContent): node is LanguageMark {
  return node.type === 'languageMark'
}

/** A heading, title or term stays one element, with its translations inside. */
function isOneLine(node: RootContent): node is RootContent & Phrased {
  return node.type === 'heading' || node.type === 'defListTerm' || node.data?.directiveLabel === true
}

function phraseOf(node: RootContent): Phrased | undefined {
  if (node.type === 'paragraph' || isOneLine(node)) return node
  const first = node.type === 'listItem' || node.type === 'defListDescription' ? node.children[0] : undefined
  const phrase = first?.type === 'defList' ? first.children[0] : first
  return phrase?.type === 'paragraph' || phrase?.type === 'defListTerm' ? phrase : undefined
}

function refuseOwnLanguage(phrase: Phrased, ownLanguage: string, reporter: Reporter): void {
  for (const mark of phrase.children.filter(isMark).filter(({ lang }) => lang === ownLanguage)) {
    const remedy = 'Remove the mark, or put the language of the unmarked text first in `languages` and in `lang`.'
    const message = `\`[${ownLanguage}]\` marks a translation into the lesson's own language.`
    addError(reporter, 'language-mark', mark, message, remedy)
  }
}

function link(original: Node | undefined, translation: Node, lang: string): void {
  translation.data = { ...translation.data, translation: lang }
  if (!original) return
  original.data = { ...original.data, translated: [...new Set([...(original.data?.translated ?? []), lang])] }
}

function splitVersions(phrase: Phrased): void {
  if (!phrase.children.some(isMark)) return
  let original: Version = { type: 'version', children: [] }
  const versions = [original]
  for (const child of phrase.children) {
    const last = versions.at(-1) as Version
    if (!isMark(child)) last.children.push(child)
    else {
      trimEnd(last.children)
      // A language's second mark either continues its translation, or ends lines that alternate with the original's.
      const [first = [], ...below] = original.data?.translated?.includes(child.lang) ? splitLines(last.children) : []
      if (below.length > 0) {
        last.children = first
        original = { type: 'version', children: joinLines(below) }
        versions.push(original)
      } else if (last.data?.translation === child.lang) {
        last.children.push({ type: 'text', value: '\n' })
        continue
      }
      const translation: Version = { type: 'version', children: [], position: child.position }
      link(original, translation, child.lang)
      versions.push(translation)
    }
  }
  phrase.children = versions.filter((version) => version.children.length > 0)
}

function trimEnd(children: PhrasingContent[]): void {
  const last = children.at(-1)
  if (last?.type === 'break') children.pop()
  if (last?.type === 'text') last.value = last.value.trimEnd()
}
