import type { ElementContent } from 'hast'
import type { Citation, SourceList } from '../../lesson/citation.ts'
import { all, type Handler, say } from '../page.ts'
import { element } from '../tree.ts'

export const citation: Handler<Citation> = (_state, node, { sources, words, linkless }) => {
  const [before, linked, after] = sources?.parts(node, words) ?? [node.value, '', '']
  const source = sources?.of(node)
  if (!source || linkless || node.within) return { type: 'text', value: before + linked + after }
  const link = element('a', { href: `#${source.id}`, role: 'doc-biblioref', dataPreview: true }, [linked])
  return [before, link, after].flatMap((part): ElementContent | [] =>
    typeof part === 'string' ? (part ? { type: 'text', value: part } : []) : part,
  )
}

export const sourceList: Handler<SourceList> = (state, node, page) => {
  const { sources } = page
  if (sources?.list !== node) return undefined
  // An entry is often in another script than the page.
  const entries = sources.listed.map(({ id, phrase }) => element('li', { id, dir: 'auto' }, all(state, phrase)))
  const list = element('ul', { className: ['sources'] }, entries)
  return node.home ? list : [element('h2', { id: sources.headingId }, [say(page, 'references')]), list]
}
