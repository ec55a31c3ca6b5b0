// Escaping for HTML, XML and Markdown. Browsers load this too, so it imports nothing.

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

function characterReference(character: string): string {
  return entities[character] ?? `&#${character.charCodeAt(0)};`
}

/** For text, and for an attribute's value in double quotes. Line breaks stay as they are, as `<pre>` needs. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, characterReference)
}

/**
 * `escapeHtml` on one line, for what an XML parser may read too: characters that XML forbids become U+FFFD. Since
 * quotes are escaped in text as well, `name="…"` in the result's markup is always an attribute.
 */
export function escapeXml(text: string): string {
  return text.replace(/([&<>"\n\r\t])|[^ -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, (character, allowed) =>
    allowed ? characterReference(character) : '\ufffd',
  )
}

/** `\u001b`, as in JSON and YAML. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

/** What every Markdown reads as markup. An underscore inside a word is none. */
function escapeInlineMarkup(text: string): string {
  return text.replace(/[\\`*[\]~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
}

/** Text for one line of a lesson or a notebook, where it stays text, even at the start of the line. */
export function escapeMarkdown(text: string): string {
  const line = text.replace(/\s*[\r\n]\s*/g, ' ')
  return escapeInlineMarkup(line).replace(
    /[<>&|{]|@(?=[a-zA-Z]{2,3}-)|^[-+:=](?=[-+:=\s]|$)|(?<=^\d+)[.)](?=\s|$)/g,
    '\\$&',
  )
}

/** One line of text for the middle of a line of GitHub's Markdown, which may be inside an HTML tag or a table. */
export function escapeGithubMarkdown(line: string): string {
  // GitHub finds mentions, issue numbers, URLs and emoji after it has undone escapes, so they need a zero-width space.
  const unlinked = line.replace(/@(?=\S)|#(?=\d)|gh-(?=\d)|:(?=\/\/|[\w+-]+:)|www(?=\.)/gi, '$&\u200b')
  return escapeInlineMarkup(unlinked).replace(/[&<>|]/g, characterReference)
}
