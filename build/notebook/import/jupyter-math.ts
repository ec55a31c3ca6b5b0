// Jupyter sets more as math than Pandoc's rule does.

/** Each is matched first so that nothing inside it is changed. */
const settled = String.raw`^[ \t]*(?<fence>\`{3,}|~{3,})[^]*?(?:^[ \t]*\k<fence>|$(?![^]))|\`+[^\`\n]*\`+|\$\$[^]*?\$\$|\\\$`
const environment = String.raw`^(?<whole>\\begin\{(?<name>(?:equation|align|gather|multline|eqnarray)\*?)\}(?:(?!\n\n)[^])*?\\end\{\k<name>\})[ \t]*$`
const bracketed = String.raw`\\\\\((?<inline>.+?)\\\\\)|\\\\\[(?<display>.+?)\\\\\]`
const dollars = String.raw`\$(?<loose>[^$\n\`]+)\$(?!\d)`
const math = new RegExp([settled, environment, bracketed, dollars].join('|'), 'gm')
const looksLikeTex = /[\\^_=+<>]|^\s*[a-z]\s*$/i

/** Writes a Markdown cell's formulas as a lesson has them. */
export function withDollars(text: string): string {
  return text.replace(math, (typed, ...rest) => {
    const { whole, inline, display, loose } = rest.at(-1) as Record<string, string | undefined>
    if (whole) return `$$\n${whole}\n$$`
    if (display) return `$$${display.trim()}$$`
    const formula = inline ?? (looksLikeTex.test(loose ?? '') ? loose : undefined)
    return formula ? `$${formula.trim()}$` : typed
  })
}
