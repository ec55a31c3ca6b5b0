// Turns a field's TeX into text or names. The library knows the accents, symbols, fonts and forms of names.
import { type Creator, type Options, parse } from '@retorquere/bibtex-parser'
import { plainText } from '../rich-text.ts'
import type { Name, Names, RichText } from '../source.ts'
import { type Commands, expand } from './commands.ts'

/** What the library would flatten or misread: links, bare addresses and formulas. The last choice skips an escape. */
const verbatim =
  /\\url ?\{([^{}]*)\}|\\href ?\{([^{}]*)\} ?\{((?:[^{}]|\{[^{}]*\})*)\}|(https?:\/\/[^\s{}]*[^\s{}.,;)])|\$\$?((?:[^$\\]|\\.)+)\$\$?(?!\d)|\\\(((?:[^\\]|\\[^()])+)\\\)|\\./g
const mark = /\ue000(\d+)\ue001/g

/** An address as it was meant: exporters escape it for TeX, though BibLaTeX takes it as it stands. */
export function verbatimText(tex: string): string {
  return tex
    .replace(/\\url\b|\\(?=[_%&#$~])|[{}]/g, '')
    .replaceAll('\\textunderscore', '_')
    .trim()
}

/** `message` goes on from "The entry `key`". */
export type Warn = (message: string, remedy: string) => void

export class TexReader {
  readonly #commands: Commands
  readonly #warn: Warn

  constructor(commands: Commands, warn: Warn) {
    this.#commands = commands
    this.#warn = warn
  }

  text(tex: string): RichText {
    const [prepared, restore] = this.#prepare(tex)
    return restore(String(this.#convert('title', prepared) ?? ''))
  }

  names(tex: string): Names {
    const [prepared, restore] = this.#prepare(tex.replace(/,? et\.?[ ~]al\.?$/, ' and others'))
    // A tie separates the parts of a name as a space does.
    const creators = this.#convert('author', prepared.replace(/(?<!\\)~/g, ' ')) as Creator[] | undefined
    const plain = (text?: string): string | undefined => text && plainText(restore(text))
    const names = (creators ?? []).map(({ name, lastName, firstName, prefix, suffix }): Name => {
      const family = plain(name ?? lastName ?? firstName) ?? ''
      // The library takes the first word of "von Neumann" for a given name.
      if (!prefix && /^[a-z ]+$/.test(firstName ?? '') && /^\p{Lu}/u.test(family))
        return { family, particle: firstName }
      return { family, given: lastName && plain(firstName), particle: plain(prefix), suffix: plain(suffix) }
    })
    const listed = names.filter(({ family, given }) => given || (family && family !== 'others'))
    return { listed, hasOthers: names.at(-1)?.family === 'others' }
  }

  /** Gives TeX that the library reads rightly, and a function that puts back what was taken out of it. */
  #prepare(tex: string): [string, (converted: string) => RichText] {
    const aside: RichText[] = []
    const setAside = (text: RichText): string => `\ue000${aside.push(text) - 1}\ue001`
    const prepared = expand(tex.replace(/[\ue000\ue001]/g, ''), this.#commands)
      .replace(verbatim, (typed, url, href, label, bare, dollars, brackets) => {
        if (dollars ?? brackets) return setAside(`<tex>${dollars ?? brackets}</tex>`)
        if ((url ?? href ?? bare) === undefined) return typed
        const address = verbatimText(url ?? href ?? bare).replaceAll('"', '%22')
        return setAside(`<a href="${address}">${label ? this.text(label) : address}</a>`)
      })
      // Authors who leave these bare mean the characters, where TeX would print `<` as ¡.
      .replace(/(?<!\\)[<>]/g, setAside)
      .replace(/\\.|[%$&#_]/g, (typed) => (typed === '\\ ' ? '{} ' : typed.length > 1 ? typed : `\\${typed}`))
      // Unicode composes an accent with the dotted letter.
      .replace(/(\\(?:["'`^~=]|[a-zH] ?) ?\{?)\\([ij])(?![a-z]) ?/g, (_, accent, letter) =>
        accent.endsWith('{') ? accent + letter : `${accent}{${letter}}`,
      )
    const restore = (converted: string): RichText =>
      converted
        .replace(mark, (_, index) => aside[index] ?? '')
        .replace(/ {2,}/g, ' ')
        .trim()
        .normalize()
    return [prepared, restore]
  }

  #convert(field: 'title' | 'author', tex: string): unknown {
    if (field === 'title' && /^[\p{L}\d .,:;()/]*$/u.test(tex)) return tex
    const unsupported: Options['unsupported'] = (_, typed) => {
      const name = /^\\([a-z]+)$/i.exec(typed)?.[1]
      // An unknown command with an argument nearly always sets a font, as `\pkg{boot}` does.
      if (!name || name === 'bf' || new RegExp(`\\\\${name} ?\\{[^}]`).test(tex)) return ''
      this.#warn(`has the unknown command \`${typed}\``, 'Write out what it stands for, or define it in a `@preamble`.')
      return `${name} `
    }
    const { entries, errors } = parse(`@misc{key, ${field} = {${tex}}}`, { sentenceCase: false, unsupported })
    const converted = entries[0]?.fields[field]
    if (errors.length === 0) return converted
    if (converted && field === 'author') this.#warn('has a name with too many commas', 'Put `and` between names.')
    else this.#warn('has TeX that cannot be read', 'Check its braces and backslashes.')
    const bare = tex.replace(/[{}\\]/g, '')
    return field === 'title' ? bare : [{ name: bare }]
  }
}
