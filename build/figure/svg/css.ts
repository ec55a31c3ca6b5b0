import { Mistake } from '../../diagnostic/mistake.ts'

/** CSS without comments. An escape could spell `url(` unseen, and a figure has no need of one. */
export function plainCss(css: string): string {
  const plain = css.replace(/\/\*[\s\S]*?(?:\*\/|$)/g, ' ')
  if (plain.includes('\\')) {
    throw new Mistake("This figure's styles hold a backslash escape.", 'Write the character itself.')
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
