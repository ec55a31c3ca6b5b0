import { UserError } from '../../shared/user-error.ts'

/** CSS without comments. Backslash escapes are refused, since one could hide `url(` from the guard. */
export function plainCss(css: string): string {
  const plain = css.replace(/\/\*[\s\S]*?(?:\*\/|$)/g, ' ')
  if (plain.includes('\\')) {
    throw new UserError("This figure's styles hold a backslash escape.", 'Write the character itself.')
  }
  return plain
}

/** The properties and values of a `style` attribute. */
export function declarations(style: string): [string, string][] {
  return plainCss(style)
    .split(';')
    .flatMap((declaration): [string, string][] => {
      const colon = declaration.indexOf(':')
      const property = declaration.slice(0, colon).trim()
      const value = declaration.slice(colon + 1).replace(/!\s*important/i, '')
      return colon > 0 ? [[property.startsWith('--') ? property : property.toLowerCase(), value.trim()]] : []
    })
}

export interface Rule {
  selector: string
  /** The declarations, without their braces. */
  block: string
}

/** The rules of plain CSS that apply unconditionally on a screen, with one selector each. */
export function rulesOf(css: string): Rule[] {
  return split(css, '};').flatMap((statement) => {
    const open = statement.indexOf('{')
    const [prelude, block] = [statement.slice(0, open).trim(), statement.slice(open + 1)]
    if (open < 0 || prelude.startsWith('@')) return prelude === '@media screen' ? rulesOf(block) : []
    return split(prelude, ',').map((selector) => ({ selector, block }))
  })
}

/** Splits at the characters in `marks`, outside strings and brackets. */
function split(css: string, marks: string): string[] {
  const parts: string[] = []
  let [depth, start] = [0, 0]
  for (const { 0: token, index } of css.matchAll(/"[^"\n]*"|'[^'\n]*'|[()[\]{};,]/g)) {
    if ('([{'.includes(token)) depth++
    else if (')]}'.includes(token) && depth > 0) depth--
    if (depth > 0 || !marks.includes(token)) continue
    parts.push(css.slice(start, index))
    start = index + 1
  }
  return [...parts, css.slice(start)]
}
