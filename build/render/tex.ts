const texSymbols: Record<string, string> = { '\\': '\\backslash', '^': '\\hat{}', '~': '\\sim' }

/** A value's text, as TeX that any renderer shows as it is. */
export function escapeTex(text: string): string {
  return `{${text.replace(/[\r\n\u2028\u2029]+/g, ' ').replace(/[\\^~{}$&#%_]|[^\\^~{}$&#%_]+/g, texOf)}}`
}

/** Renderers disagree on escapes inside `\text`, so TeX's own characters stand outside it. */
function texOf(piece: string): string {
  if (Object.hasOwn(texSymbols, piece)) return `${texSymbols[piece]} `
  if (/^[{}$&#%_]$/.test(piece)) return `\\${piece}`
  return /^[\d.]+$/.test(piece) ? piece : `\\text{${piece}}`
}
