const special = /[&<>"\n\r\t]|[^ -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu
const entities: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\n': '&#10;',
  '\r': '&#13;',
  '\t': '&#9;',
}

/**
 * Text or an attribute's value, on one line, as both XML and HTML read it. Since quotes are escaped in text too,
 * `name="…"` in a figure is always an attribute. Characters that XML forbids become U+FFFD.
 */
export function escapeXml(text: string): string {
  return text.replace(special, (character) => entities[character] ?? '\ufffd')
}
