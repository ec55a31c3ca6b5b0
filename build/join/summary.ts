import type { Node, RootContent } from 'mdast'
import type { Formula } from '../lesson/nodes.ts'
import { strings } from '../strings/strings.ts'
import type { Joined, PageLink, PracticeItem, Summary } from './joined.ts'
import { isFormula } from './page-nodes.ts'
import { isPractice } from './practice.ts'
import { practiceTitle } from './practice-title.ts'
import { referenceText } from './references.ts'
import { targetsOf, usedLabels } from './targets.ts'
import { texConverter } from './tex.ts'

type Context = Pick<Joined, 'lesson' | 'nodes' | 'quotes' | 'numbered' | 'ids' | 'sources'>

export async function summarise(context: Context, anchors: string[], links: PageLink[]): Promise<Summary> {
  const { file, id, title, description = [], settings } = context.lesson
  const { order, level, minutes, lang, languages, draft, interactive } = settings
  const listedSettings = { order, level, minutes, lang, languages, draft, interactive }
  const blocks = context.nodes.filter(isPractice)
  const listed = blocks.filter(({ name }) => name !== 'predict')
  const textOf = await phraseReader(context)
  const practice = listed.map((block): PracticeItem => {
    const kind = block.name as PracticeItem['kind']
    const number = context.numbered.get(block)?.number
    return { kind, id: context.ids.get(block) as string, number, ...practiceTitle(block, languages.slice(1), textOf) }
  })

  return {
    file,
    id,
    title: textOf(title.children),
    titleTranslations: translationsOf(title.children, textOf),
    description: textOf(description) || undefined,
    descriptionTranslations: translationsOf(description, textOf),
    ...listedSettings,
    anchors,
    links,
    keepsWork: interactive || blocks.length > 0,
    practice,
    withholds: (context.lesson.withSolutions ?? context.lesson).withheld && true,
    numbered: title.data?.unnumbered ? false : settings.numbered,
    targets: targetsOf(context, (phrase) => ({ title: textOf(phrase), translations: translationsOf(phrase, textOf) })),
    references: usedLabels(context),
  }
}

/** By language, the text of a phrase's translations, or nothing if it has none. It serves both mdast and hast. */
export function translationsOf<Child extends Node>(
  phrase: Child[],
  textOf: (children: Child[], lang: string) => string,
): Record<string, string> | undefined {
  const languages = phrase.flatMap(({ data }) => data?.translation ?? [])
  const childrenIn = (lang: string): Child[] =>
    phrase.flatMap((node) => (node.data?.translation === lang && 'children' in node ? (node.children as Child[]) : []))
  if (languages.length === 0) return undefined
  return Object.fromEntries(languages.map((lang) => [lang, textOf(childrenIn(lang), lang)]))
}

/** Only Temml can say that `\alpha` reads as α. What it cannot read is reported when the page is rendered. */
async function formulaReader(context: Context): Promise<(node: Formula) => string> {
  if (!context.nodes.some(isFormula)) return () => ''
  const convert = await texConverter(context, { ...context.lesson, diagnostics: [] })
  return (node) => convert(node)?.text ?? ''
}

/** Gives a function that says what a reader sees of a phrase, without its markup and translations. */
export async function phraseReader(context: Context): Promise<(phrase: RootContent[], lang?: string) => string> {
  const { lesson, quotes } = context
  const formulaText = await formulaReader(context)
  return function plainText(phrase, lang = lesson.settings.lang): string {
    const textOf = (node: RootContent): string => {
      if (node.data?.translation || node.type === 'break') return ' '
      if (node.type === 'rawUrl' || node.type === 'html' || node.data?.hProperties?.ariaHidden === 'true') return ''
      if (node.type === 'placeholder') return quotes.get(node)?.text ?? ''
      if (node.type === 'inlineMath') return formulaText(node)
      if (node.type === 'reference') return referenceText(node, lang)
      if (node.type === 'citation') return context.sources?.text(node, strings(lesson.settings, lang)) ?? node.value
      if (node.type === 'image' || node.type === 'imageReference')
        return node.data?.alt ? plainText(node.data.alt, lang) : (node.alt ?? '')
      if (node.type === 'rawPiece') return node.text
      // What a remark plugin puts in a node's place is hast, whose text has the same shape.
      const children =
        (node.data?.hChildren as RootContent[] | undefined) ?? ('children' in node ? node.children : undefined)
      return children?.map(textOf).join('') ?? ('value' in node ? node.value : '')
    }
    return phrase.map(textOf).join('').replace(/\s+/g, ' ').trim()
  }
}
