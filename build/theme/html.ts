import { escapeXml } from '../shared/escape.ts'

/** Text that is already HTML. Anything else that reaches `html` is escaped. */
export interface Html {
  readonly markup: string
}

type Part = Html | string | number | false | undefined | Part[]

export function raw(markup: string): Html {
  return { markup }
}

function serialise(part: Part): string {
  if (part === false || part === undefined) return ''
  if (Array.isArray(part)) return part.map(serialise).join('')
  if (typeof part === 'object') return part.markup
  return escapeXml(String(part))
}

const unindented = new WeakMap<TemplateStringsArray, string[]>()

/** A template that escapes its values. Its own line breaks and indentation are dropped. */
export function html(template: TemplateStringsArray, ...parts: Part[]): Html {
  let texts = unindented.get(template)
  if (!texts) {
    texts = template.map((text) => text.replace(/\n\s*/g, ''))
    unindented.set(template, texts)
  }
  return raw(texts.reduce((markup, text, i) => markup + text + serialise(parts[i]), ''))
}

/** ` name="value"`, or nothing where there is no value. */
export function attribute(name: string, value: string | false | undefined): Html {
  return html`${value && html` ${name}="${value}"`}`
}
