// Pandoc's attributes, which Quarto uses too: `{#id .class key=value key="two words"}`.

/** In the shape of a directive's: classes are joined by spaces under `class`. */
export type Attributes = Record<string, string>

const item =
  /[\s,]*(?:(#|\.(?=[\p{L}_-]))([^\s{}]*[^\s{},])|([a-z][\w:.-]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'{},]*)))?|(-))(?=[\s,}])/iuy
const closing = /[\s,]*\}/y

export const classesOf = (attributes: Attributes): string[] => attributes.class?.split(' ') ?? []

/** Reads the braces that start `text`, and their length. `{-}` means `{.unnumbered}`, and kramdown opens with `{:`. */
export function leadingAttributes(text: string): { attributes: Attributes; length: number } | undefined {
  if (!text.startsWith('{')) return undefined
  const found = new Map<string, string>()
  const addClass = (name: string): unknown =>
    found.set('class', found.has('class') ? `${found.get('class')} ${name}` : name)
  for (let at = text[1] === ':' ? 2 : 1; ; at = item.lastIndex) {
    closing.lastIndex = item.lastIndex = at
    if (closing.test(text)) return { attributes: Object.fromEntries(found), length: closing.lastIndex }
    const [typed, sign, name = '', key = '', double, single, bare, dash] = item.exec(text) ?? []
    if (!typed) return undefined
    if (sign === '#') found.set('id', name.normalize())
    else if (sign || dash) addClass(dash ? 'unnumbered' : name.replaceAll('.', ' '))
    else found.set(key, double ?? single ?? bare ?? '')
  }
}

/** Reads the braces that end `text`, and says where they start. */
export function trailingAttributes(text: string): { attributes: Attributes; index: number } | undefined {
  const index = text.endsWith('}') ? text.lastIndexOf('{') : -1
  const found = index < 0 ? undefined : leadingAttributes(text.slice(index))
  return found && index + found.length === text.length ? { attributes: found.attributes, index } : undefined
}
