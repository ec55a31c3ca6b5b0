import { escapeHtml } from '../../shared/escape.ts'

/** Names, operators and punctuation keep the colour of the text, and so cost no markup. */
export type Colour = 'kw' | 'str' | 'num' | 'com' | 'fn' | 'typ' | 'ins' | 'del'

/** Calls `paint` for each coloured stretch of `code`, in order. */
export type Grammar = (code: string, paint: (from: number, to: number, colour: Colour) => void) => void

/** HTML with the same lines as `code`: no span crosses a line break. */
export function highlight(code: string, grammar: Grammar | undefined): string {
  let html = ''
  let written = 0
  grammar?.(code, (from, to, colour) => {
    const open = `<span class="${colour}">`
    html += `${escapeHtml(code.slice(written, from))}${open}${escapeHtml(code.slice(from, to)).replaceAll('\n', `</span>\n${open}`)}</span>`
    written = to
  })
  return html + escapeHtml(code.slice(written))
}
