import type { ElementContent } from 'hast'
import type { Citation, SourceList } from '../../lesson/citation.ts'
import { interfaceText } from '../../strings/variants.ts'
import { all, type Handler } from '../page.ts'
import { element, unlisted } from '../tree.ts'

const text = (value: string): ElementContent[] => (value ? [{ type: 'text', value }] : [])

export const citation: Handler<Citation> = (_state, node, { sources, words, linkless }) => {
  const [before, linked, after] = sources?.parts(node, words) ?? [node.value, '', '']
  const source = sources?.of(node)
  if (!source || linkless || node.within) return text(before + linked + after)
  const link = element('a', { href: `#${source.id}`, role: 'doc-biblioref', dataPreview: true }, [linked])
  return [...text(before), link, ...text(after)]
}

export const sourceList: Handler<SourceList> = (state, node, { sources, lesson: { settings } }) => {
  if (sources?.list !== node) return undefined
  const entries = sources.listed.map(({ id, phrase, translations }) => {
    const content = withVariants(phrase, translations, (each) => all(state, each))
    // An entry is often in another script than the page.
    return element('li', { id, dir: 'auto' }, content)
  })
  const list = element('ul', { className: ['sources'] }, entries)
  if (node.home) return list
  const { text: title, lang, translations } = interfaceText(settings, 'references')
  const properties = { id: sources.headingId, lang: lang === settings.lang ? undefined : lang }
  return [element('h2', properties, withVariants(title, translations, text)), list]
}

/** As `variantsHtml`, in elements, which search and the table of contents can read. */
function withVariants<Text>(
  own: Text,
  translations: Record<string, Text>,
  render: (text: Text) => ElementContent[],
): ElementContent[] {
  const variants = Object.entries(translations).map(([lang, each]) => {
    const variant = element('span', { className: ['variant'], lang, hidden: true }, render(each))
    return unlisted({ ...variant, data: { translation: lang } })
  })
  if (variants.length === 0) return render(own)
  return [element('span', { dataTranslated: Object.keys(translations).join(' ') }, render(own)), ...variants]
}
