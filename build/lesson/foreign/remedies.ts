// What to write instead of MyST's directives and roles, and of Quarto's and Hugo's shortcodes.
import { blockForName } from './block-names.ts'

type Remedies = [names: RegExp, remedy: string][]

export const asText = 'To show it as text, put it between backticks.'
export const includeRemedy =
  'Paste the text here. Lessons share code with `import`, and values with `{{other.md#key}}`.'
export const contentsRemedy = 'Remove it. Pages and courses list their own contents.'
export const diagramRemedy =
  'Save it as an SVG file and show that with `![Caption](diagram.svg)`, or draw it with `figure`.'
export const referenceRemedy =
  'Write `@fig-name`, `@tbl-name`, `@eq-name`, `@sec-name` or `@thm-name`, with that id on its target.'
export const citationRemedy = 'Write `[@key]`, with `bibliography: refs.bib` in the front matter.'
export const valueRemedy = "Write `{{key}}`, and `record('key', value)` in a cell."

const directives: Remedies = [
  [/^(?:figure|image|figure-md)$/, 'Write `![Caption](photo.jpg){#fig-name width=50%}` alone in a paragraph.'],
  [/^math$/, 'Write `$$ … $$ {#eq-name}`, and refer to it with `@eq-name`.'],
  [/table$/, 'Write a Markdown table, with a line `: Caption {#tbl-name}` under it.'],
  [/^(?:code|code-block|sourcecode)$/, 'Open the fence with its language alone.'],
  [/include$/, includeRemedy],
  [/^(?:toctree|tableofcontents|contents|toc)$/, contentsRemedy],
  [/bibliography$/, 'Remove it. With `bibliography: refs.bib` in the front matter, each page lists its sources.'],
  [/^(?:mermaid|graphviz|dot|plantuml|tikz)$/, diagramRemedy],
  [/^glue/, 'Place a figure with `::figure[name]`, and a value with `{{key}}`.'],
  [/^(?:epigraph|pull-quote)$/, 'Write a quote, with `>` before each line.'],
  [/^(?:margin|sidebar|aside|card|topic)$/, 'Write a `:::note` block, or a footnote: `^[text]`.'],
  [/^glossary$/, 'Write each term on a line, and `: its meaning` under it.'],
  [/^index$/, 'Remove it. Readers find terms with the search.'],
  [/^(?:raw|iframe|video|youtube)$/, 'Write the HTML itself.'],
  [/^only$/, 'Keep what is for the web as plain Markdown, and put the rest between `<!--` and `-->`.'],
]

const roles: Remedies = [
  [/^(?:eq|ref|numref|prf:ref)$/, referenceRemedy],
  [/cite/, citationRemedy],
  [/^(?:doc|download)$/, 'Write a link: `[text](other.md)`.'],
  [/^math$/, 'Write the formula between dollar signs.'],
  [/^(?:glue|eval)/, valueRemedy],
  [/^(?:sub|sup|kbd|abbr|u|del)/, 'Use the HTML element, such as `<sub>` or `<kbd>`.'],
]

const shortcodes: Remedies = [
  [/^(?:include|embed)$/, includeRemedy],
  [/^(?:var|meta|env|param)$/, valueRemedy],
  [/ref$/, 'Write a link: `[text](other.md)`.'],
  [/^(?:figure|img)$/, 'Write `![Caption](photo.jpg){#fig-name}` alone in a paragraph.'],
  [/^(?:video|youtube|vimeo)$/, 'Write a `<video>` or an `<iframe>` element.'],
  [/^pagebreak$/, 'Remove it.'],
]

const remedyIn = (remedies: Remedies, name: string): string | undefined =>
  remedies.find(([names]) => names.test(name))?.[1]

export function directiveRemedy(name: string): string {
  const block = blockForName(name.replace(/-(?:start|end)$/, ''))
  if (block) return `Write \`:::${block}\` or \`:::${block}[Title]\` above the content, and \`:::\` below it.`
  return remedyIn(directives, name) ?? 'Write its content as plain Markdown, or in a block such as `:::note`.'
}

export const roleRemedy = (name: string): string => remedyIn(roles, name) ?? 'Remove the braces and the name in them.'

export const shortcodeRemedy = (name: string): string =>
  remedyIn(shortcodes, name) ?? `Write its result as Markdown or HTML. ${asText}`
