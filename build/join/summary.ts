import type { PhrasingContent, RootContent } from 'mdast'
import { type Formula, labelOf, walk } from '../lesson/nodes.ts'
import { type Strings, strings } from '../strings/strings.ts'
import { referredTo } from './figures.ts'
import type { Joined, PageLink, PracticeItem, Summary } from './joined.ts'
import { isFormula } from './page-nodes.ts'
import { isPractice, openingOf } from './practice.ts'
import { figureName } from './results.ts'
import { texConverter } from './tex.ts'
import { definesMacros } from './tex-expansion.ts'

interface Context extends Pick<Joined, 'lesson' | 'quotes' | 'figures' | 'ids'> {
  /** Those on the page, in order. */
  nodes: RootContent[]
}

export async function summarise(context: Context, anchors: string[], links: PageLink[]): Promise<Summary> {
  const { file, id, title, description = [], settings } = context.lesson
  const { order, level, minutes, lang, languages, draft, interactive } = settings
  const blocks = context.nodes.filter(isPractice)
  const listed = blocks.filter(({ name }) => name !== 'predict')
  const phrases = [title.children, ...listed.map((block) => labelOf(block) ?? openingOf(block))]
  const formulas = await formulaTexts(phrases.flat(), context)

  const textOf = (phrase: PhrasingContent[], language = lang): string =>
    plainText(phrase, { ...context, formulas, words: strings(language) })
  const translationsOf = (phrase: PhrasingContent[]): Record<string, string> | undefined => {
    const versions = phrase.filter((node) => node.type === 'version')
    const entries = versions
      .flatMap(({ data }) => data?.translation ?? [])
      .map((language) => {
        const own = versions.flatMap(({ data, children }) => (data?.translation === language ? children : []))
        return [language, textOf(own, language)]
      })
    return entries.length > 0 ? Object.fromEntries(entries) : undefined
  }
  const practice = listed.map((block): PracticeItem => {
    const kind = block.name as PracticeItem['kind']
    const text = textOf(labelOf(block) ?? []) || textOf(openingOf(block)).replace(/^(.{20,100})\s.{20,}$/u, '$1…')
    return { kind, id: context.ids.get(block) as string, title: text || strings(lang)[kind] }
  })

  return {
    file,
    id,
    title: textOf(title.children),
    titleTranslations: translationsOf(title.children),
    description: textOf(description) || undefined,
    descriptionTranslations: translationsOf(description),
    ...{ order, level, minutes, lang, languages, draft, interactive },
    anchors,
    links,
    keepsWork: interactive || blocks.length > 0,
    practice,
  }
}

/** Only Temml can say that `\alpha` reads as α. What it cannot read is reported when the page is rendered. */
async function formulaTexts(
  phrase: PhrasingContent[],
  { lesson, nodes, quotes }: Context,
): Promise<Map<Formula, string>> {
  const wanted = new Set<RootContent>()
  for (const top of phrase) walk(top, (node) => node.type !== 'inlineMath' || wanted.add(node))
  if (wanted.size === 0) return new Map()
  const convert = await texConverter(quotes, { file: lesson.file, source: lesson.source, diagnostics: [] })
  // Any formula may define a macro for a later one.
  const needed = definesMacros(lesson.source) ? nodes : nodes.filter((node) => wanted.has(node))
  const formulas = needed.filter(isFormula)
  return new Map(formulas.map((node) => [node, convert(node)?.text ?? '']))
}

interface TextContext extends Context {
  formulas: Map<Formula, string>
  words: Strings
}

/** What a reader sees of a phrase, without its markup and translations. */
function plainText(phrase: RootContent[], context: TextContext): string {
  const textOf = (node: RootContent): string => {
    if (node.data?.translation || node.type === 'break') return ' '
    if (node.type === 'rawUrl' || node.type === 'html' || node.data?.hProperties?.ariaHidden === 'true') return ''
    if (node.type === 'placeholder') return context.quotes.get(node)?.text ?? ''
    if (node.type === 'inlineMath') return context.formulas.get(node) ?? ''
    if (node.type === 'figureReference')
      return figureName(referredTo(node, context.figures), context.words) ?? node.value
    if (node.type === 'image' || node.type === 'imageReference')
      return node.data?.alt ? plainText(node.data.alt, context) : (node.alt ?? '')
    if (node.type === 'rawPiece') return node.text
    // What a remark plugin puts in a node's place is hast, whose text has the same shape.
    const children =
      (node.data?.hChildren as RootContent[] | undefined) ?? ('children' in node ? node.children : undefined)
    return children?.map(textOf).join('') ?? ('value' in node ? node.value : '')
  }
  return phrase.map(textOf).join('').replace(/\s+/g, ' ').trim()
}
