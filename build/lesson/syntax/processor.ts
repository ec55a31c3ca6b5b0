import remarkParse from 'remark-parse'
import { type Parser, type PluggableList, type Processor, unified } from 'unified'
import { blockFenceSyntax } from './block-fence.ts'
import { confined, withSource } from './confine.ts'
import { descriptionSyntax } from './description.ts'
import { formulaSyntax } from './formula.ts'
import { imageLabelSyntax } from './image-label.ts'
import { languageMarkSyntax } from './language-mark.ts'
import { limitSyntax, limitsOfLongSources } from './limits.ts'
import { placeholderSyntax } from './placeholder.ts'
import { mayHaveReferences, referenceSyntax } from './reference.ts'
import { expansionLimit, shortestTooLarge, sizeLimit } from './size.ts'
import type { Syntax } from './syntax.ts'
import { editOnlyTheTail } from './tail-edits.ts'

const addresses = /www\.|https?:\/\/|(?<![\w.+-])[\w.+-]+@/gi
/** From the line above a row of dashes to the next empty line. */
const tables = /(?<![^\n])[^\n]*\n[-|:> \t]+(?![^\n])(?:\n[^\n]+)*/g
/** `:name[text]`, `:name{…}` and `::name{…}`, but not a word before a link or a footnote. */
const directives = /(?<![\w:])::?[a-z][\w-]*(?=\{|\[(?!\^)[^[\]\n]*(?:\[|\](?![([])))/gi

/** Each extension slows the parser, so it is loaded only for a source that matches its trigger. */
const optional: [trigger: RegExp, load: () => Syntax | Promise<Syntax>][] = [
  [/www\.|https?:\/\//i, async () => confined(addresses, (await import('./autolinks.ts')).webAddressSyntax)],
  [/[\w.+-]@/, async () => confined(addresses, (await import('./autolinks.ts')).mailAddressSyntax)],
  [
    /\[\^/,
    async () => [
      (await import('micromark-extension-gfm-footnote')).gfmFootnote(),
      (await import('mdast-util-gfm-footnote')).gfmFootnoteFromMarkdown(),
    ],
  ],
  [
    /~[^~]+~/,
    async () => [
      (await import('micromark-extension-gfm-strikethrough')).gfmStrikethrough(),
      (await import('mdast-util-gfm-strikethrough')).gfmStrikethroughFromMarkdown(),
    ],
  ],
  [
    /^(?=[-|:> \t]+$)(?=.*-).*[|:]/m,
    async () =>
      confined(tables, [
        (await import('micromark-extension-gfm-table')).gfmTable(),
        (await import('mdast-util-gfm-table')).gfmTableFromMarkdown(),
      ]),
  ],
  [
    /\[[\sxX]\]\s/,
    async () => [
      (await import('micromark-extension-gfm-task-list-item')).gfmTaskListItem(),
      (await import('mdast-util-gfm-task-list-item')).gfmTaskListItemFromMarkdown(),
    ],
  ],
  [/^[ \t>]*:[ \t]/m, () => descriptionSyntax],
  [/::/, () => blockFenceSyntax],
  [/\$/, () => formulaSyntax],
  [
    /\\(?:[([]|begin\{|eqref\{|\w+command|DeclareMath|def\\)|\$`|[`~] *\{?math\b/,
    async () => (await import('./other-formulas.ts')).otherFormulaSyntax,
  ],
  [/\^\[|\]\{ ?(?:[.#:]|[\w-]+=)/, async () => (await import('./brackets.ts')).bracketSyntax],
  [/[\udc00-\udfff][*_]|[*_][\ud800-\udbff]/, async () => (await import('./astral-emphasis.ts')).astralEmphasisSyntax],
  [mayHaveReferences, () => referenceSyntax],
  [/\{\{|[)\]]\{/, () => imageLabelSyntax],
  [/\{\{/, () => placeholderSyntax],
  [/\]:|\|/, () => expansionLimit],
  ...limitsOfLongSources,
  [new RegExp(`^[^]{${shortestTooLarge}}`), () => sizeLimit],
]

const noPlugins: PluggableList = []
const processors = new WeakMap<PluggableList, Map<string, Processor>>()

/** A frozen processor that knows all the syntax in `source`. `@key` is syntax only if the lesson `cites`. */
export async function processorFor(
  source: string,
  languages: string[],
  cites = false,
  plugins = noPlugins,
): Promise<Processor> {
  const needed = optional.map(([trigger]) => trigger.test(source))
  const mayCite = cites && source.includes('@')
  const key = `${needed.map(Number).join('')} ${languages} ${mayCite}`
  const known = processors.get(plugins) ?? new Map<string, Processor>()
  processors.set(plugins, known)
  const found = known.get(key)
  if (found) return found

  editOnlyTheTail()
  const syntaxes = await Promise.all(optional.filter((_, index) => needed[index]).map(([, load]) => load()))
  if (plugins.length > 0) syntaxes.unshift(confined(directives, (await import('./directive.ts')).directiveSyntax))
  if (languages.length > 1) syntaxes.push(languageMarkSyntax(languages))
  // It needs the positions of text, which the search for bare addresses drops.
  if (mayCite) syntaxes.unshift((await import('./citation.ts')).citationSyntax)
  const processor = unified()
    .use(remarkParse)
    .use(plugins)
    // micromark tries the last extension first, so ours win over a plugin's, and the limits come before all.
    .use(function () {
      const data = this.data()
      const parse = this.parser as Parser
      this.parser = (text, file) => withSource(text, () => parse(text, file))
      const tokenizers = syntaxes.map(([tokens]) => tokens)
      const trees = syntaxes.map(([, tree]) => tree)
      data.micromarkExtensions = [...(data.micromarkExtensions ?? []), ...tokenizers, limitSyntax[0]]
      data.fromMarkdownExtensions = [limitSyntax[1], ...(data.fromMarkdownExtensions ?? []), ...trees]
    })
    .freeze() as unknown as Processor
  known.set(key, processor)
  return processor
}
