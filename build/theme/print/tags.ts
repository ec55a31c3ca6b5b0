// Finds tags in an article's HTML. Building a tree would take ten times as long, most of it in figures' marks.

const attributes = `(?:[^>=]+|=\\s*"[^"]*"|=\\s*'[^']*'|=)*`
/** A comment, or a start tag. An element whose text is not markup is taken with that text, up to its end tag. */
const startTag = `<!--[^]*?(?:-->|$)|<(?:(script|style|textarea|title)(?=[\\s>])${attributes}>?([^]*?)(?=</\\1|$)|[a-z]${attributes}>?)`
const startTags = new RegExp(startTag, 'gi')
const allTags = new RegExp(`${startTag}|</[a-z][^>]*>?`, 'gi')
const attribute = /([\s/]*)([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?/g

/** An element's markup, in three pieces. */
export interface Element {
  start: string
  content: string
  end: string
}

export function nameOf(tag: string): string {
  return /^<\/?([^\s/>]*)/.exec(tag)?.[1]?.toLowerCase() ?? ''
}

/** `change` gets each start tag that `wanted` matches, and the offset of what follows it. */
export function changeTags(html: string, wanted: RegExp, change: (tag: string, end: number) => string): string {
  let changed = ''
  let copied = 0
  for (const { 0: found, 2: text = '', index } of html.matchAll(startTags)) {
    if (!wanted.test(found) || found.startsWith('<!')) continue
    const end = index + found.length - text.length
    changed += html.slice(copied, index) + change(html.slice(index, end), end)
    copied = end
  }
  return changed + html.slice(copied)
}

/** Values keep their character references. An attribute for which `change` gives nothing is removed. */
export function changeAttributes(tag: string, change: (name: string, value: string) => string | undefined): string {
  const opening = tag.search(/[\s/>]|$/)
  const changed = tag.slice(opening).replace(attribute, (typed, space, name, double, single, bare) => {
    const value: string = double ?? single ?? bare ?? ''
    const next = change(name.toLowerCase(), value)
    if (next === value) return typed
    return next === undefined ? '' : `${space}${name}="${next.replaceAll('"', '&quot;')}"`
  })
  return tag.slice(0, opening) + changed
}

/** Gives a function that replaces the outermost elements with one of `names` and, if given, one of `classes`. */
export function elements(
  names: string,
  classes?: string,
): (html: string, change: (found: Element) => string) => string {
  const withClass = classes ? ` (?:[^<>]* )?class="(?:[^"]* )?(?:${classes})[ "]` : '[\\s/>]'
  const anywhere = new RegExp(`<(?:${names})${withClass}`, 'i')
  const atStart = new RegExp(`^${anywhere.source}`, 'i')
  return (html, change) => {
    if (!anywhere.test(html)) return html
    let changed = ''
    let copied = 0
    let open: { name: string; from: number; start: string; depth: number } | undefined
    for (const { 0: tag, 2: text = '', index } of html.matchAll(allTags)) {
      if (!open) {
        const start = atStart.test(tag) && tag.slice(0, tag.length - text.length)
        if (start) open = { name: nameOf(tag), from: index, start, depth: 1 }
        continue
      }
      if (nameOf(tag) === open.name) open.depth += tag.startsWith('</') ? -1 : 1
      if (open.depth > 0) continue
      const { from, start } = open
      changed += html.slice(copied, from) + change({ start, content: html.slice(from + start.length, index), end: tag })
      copied = index + tag.length
      open = undefined
    }
    return changed + html.slice(copied)
  }
}

export function whole({ start, content, end }: Element): string {
  return start + content + end
}
