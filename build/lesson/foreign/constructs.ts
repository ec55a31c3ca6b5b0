// Other tools' markup that means nothing in a lesson's prose, and what to write instead.
import { blockForName } from './block-names.ts'
import {
  asText,
  citationRemedy,
  contentsRemedy,
  includeRemedy,
  referenceRemedy,
  roleRemedy,
  shortcodeRemedy,
  valueRemedy,
} from './directives.ts'

export interface Construct {
  /** It is looked for in the source. Its first group is a name, for `remedy`. */
  pattern: RegExp
  /** Completes "… is". */
  what: string
  remedy: string | ((name: string) => string)
  /** Whether it counts only at the start of a line. */
  startsLine?: boolean
  /** Whether it keeps something from readers there, which makes it an error here. */
  hides?: boolean
  /** A sign that the lesson was written for that tool, without which the pattern may be prose. */
  given?: RegExp
}

const line = (pattern: RegExp, what: string, remedy: Construct['remedy'], more?: Partial<Construct>): Construct => ({
  pattern,
  what,
  remedy,
  startsLine: true,
  ...more,
})
const inline = (pattern: RegExp, what: string, remedy: Construct['remedy'], more?: Partial<Construct>): Construct => ({
  pattern,
  what,
  remedy,
  ...more,
})

const asBlock = (name: string): string =>
  `Write \`:::${blockForName(name) ?? 'note'}[Title]\` above the content, without an indent, and \`:::\` below it.`
const asFold = (name: string): string => asBlock(/^(?:solution|answer)/i.test(name) ? 'solution' : 'details')
const asComment = 'Put it between `<!--` and `-->`. To show it, put a backslash before it.'
const myst =
  /^(?:jupytext|kernelspec):|^(?:```+|:::+)\{(?!(?:r|python|julia|ojs|ts)\b)[a-z:-]+\}|^\(\S+\)=$|\{[a-z:]+\}`[^`\n]+`/m

/** Of two that match at one place, the first counts. */
export const constructs: Construct[] = [
  // MyST
  inline(/(?<![\w$}])\{([a-z][\w:-]*)\}(?=`[^`\n]+`)/g, 'a role of MyST', roleRemedy),
  line(/\(([\w:.-]+)\)=$/gm, 'a target of MyST', (name) => `End the heading below with \`{#${name}}\`.`),
  line(/:(?:class|tags):.{0,80}\b(?:dropdown|toggle|hide|remove).*|:hidden:$/gm, 'an option of MyST', asFold, {
    hides: true,
  }),
  line(
    /:(?:label|name|class|open|nonumber|sync|icon|color|gutter):(?= |$)/gm,
    'an option of MyST',
    'Remove it. An id goes on the line above: `:::theorem[Title]{#thm-name}`.',
  ),
  line(/\+\+\+ *\{.*\b(?:hide|remove)-.*/g, 'a cell break of MyST', asComment, { hides: true }),
  line(/\+\+\+(?= *$| \{)/gm, 'a cell break of MyST', 'Remove it.'),
  line(/%(?!%)/g, 'a comment of MyST', asComment, { hides: true, given: myst }),
  line(/(?<![^\n]\n)% /g, 'a comment of MyST or TeX', asComment),

  // Quarto, Pandoc and R Markdown
  inline(/\{\{[<%] *([a-z][\w.-]*)/gi, 'a shortcode of Quarto or Hugo', shortcodeRemedy),
  inline(/`\{(?:r|python|julia|ojs)\} (?=[^`\n]+`)/g, 'inline code of Quarto', valueRemedy),
  inline(/`r (?=[^`\n]+`)/g, 'inline code of R Markdown', valueRemedy, { given: /^```+ ?\{r\b/m }),
  inline(/\\@ref\([\w:-]+\)/g, 'a reference of bookdown', referenceRemedy),
  inline(
    /(?<![\w/])@(?:lst|nte|tip|wrn|imp|cau|cnj|alg)-[\w-]+/g,
    'a reference of Quarto',
    'Write a link to its id: `[text](#id)`.',
  ),
  inline(
    /\{=[a-z]+\}/g,
    "Pandoc's mark for raw output",
    'Write HTML without backticks, and remove what is for other formats.',
  ),
  line(
    /\+[-=:]{3,}\+(?=[-=:+]*$)/gm,
    'a grid table of Pandoc',
    'Write a table with `|` between its cells, and `|---|` under its header.',
    {
      given: /^[ \t>]*\|/m,
    },
  ),
  inline(
    /(?<=[\p{L}\d)])\^([\p{L}\d+-]{1,12})\^(?![\p{L}\d])/gu,
    'a superscript of Pandoc',
    (name) => `Write \`<sup>${name}</sup>\`.`,
  ),
  inline(
    /(?<=\p{L})~([\p{L}\d+-]{1,12})~(?!~)/gu,
    'a subscript of Pandoc',
    (name) => `Write \`<sub>${name}</sub>\`, or two tildes to strike it out.`,
  ),

  // TeX
  inline(/\\(?:auto|c|C|page)?ref\{/g, 'TeX outside a formula', referenceRemedy),
  inline(/\\(?:text|paren|auto)?cite[pt]?[[{]/g, 'TeX outside a formula', citationRemedy),
  inline(
    /\\(?:(?:re)?newcommand|DeclareMathOperator|def(?=\\))/g,
    'TeX outside a formula',
    'Put it between dollar signs, or under `macros` in the config.',
  ),
  inline(/\\begin\{(?:comment|solution|answer)\}|\\iffalse\b/g, 'TeX outside a formula', asComment, { hides: true }),
  inline(
    /\\(?:begin\{[\w*]+\}|(?:text(?:bf|it|tt)|emph|index|footnote|label|(?:sub)*section|[hv]space|includegraphics)\*?[[{]|(?:newpage|pagebreak|clearpage|noindent)\b)/g,
    'TeX outside a formula',
    'Write it as Markdown, or remove it. If it is mathematics, put it between dollar signs.',
  ),
  inline(
    /\\\\[([](?=[^\n]{1,200}?\\\\[)\]])/g,
    "MathJax's mark with a doubled backslash",
    'Write the formula between dollar signs.',
  ),

  // MkDocs
  line(
    /\?\?\?\+? +(?=[a-z][\w-]* *(?:$|"|inline))(?:[\w-]+ "(?=solution|answer))?([\w-]+)/gim,
    'a fold of MkDocs',
    asFold,
    { hides: true },
  ),
  line(/(?:!!!|\/\/\/) +([a-z][\w-]*)(?= *(?:$|["|]|inline))/gim, 'a callout of MkDocs', asBlock),
  line(/===[!+]? "[^"\n]+"/g, 'a tab of MkDocs', asFold),
  inline(
    /(?<![\w=])==(?=[\p{L}\d])[^=\n]{1,80}(?<=\S)==(?![\w=])/gu,
    'a highlight of MkDocs or Obsidian',
    'Put the text between `<mark>` and `</mark>`.',
  ),
  line(/\*\[[^[\]\n]+\]:/g, 'an abbreviation of MkDocs', 'Write `<abbr title="…">` where the word is used.'),
  inline(
    /(?<![^\s(]):(?:(?:material|octicons|fontawesome)-[\w-]+|tada|rocket|warning|bulb|smile|star|sparkles|fire|memo|x|\+1|(?:white|heavy)_check_mark):(?![\w:])/g,
    'the name of an emoji or icon',
    'Type the emoji itself, or add the plugin remark-gemoji.',
  ),

  // VitePress, Docusaurus, Jekyll and others
  line(/(?:\[\[_?toc_?\]\]|\[toc\]|\{:toc\})(?= *$)/gim, 'a mark for a table of contents', contentsRemedy),
  line(/<<< +[@.]|-+8<-+|\{\{ ?#(?:rustdoc_)?include /g, 'a mark that includes a file', includeRemedy),
  line(
    /(?:import .{1,200} from ['"][^'"\n]+['"];?$|export (?:const|default|function) )/gm,
    'code of MDX',
    'Remove it, and write its components as Markdown or HTML. Code to show or run goes in a fence.',
  ),
  inline(
    /\{%-? *(?!comment|end)[a-z_]+\b(?=[^{}\n]{0,300}%\})/g,
    'a tag of Liquid or Jinja',
    `Write its result as Markdown or HTML. ${asText}`,
  ),
  inline(/(?<![\w\]])\[\[(?=\p{L}{2})[^[\],\n]{1,100}\]\]/gu, 'a wiki link', 'Write `[text](other.md)`.'),
  line(/\[!([a-z]+)\][+-]?/gi, 'a callout of Obsidian', asBlock),
  inline(
    /(?<![{$])\{(?:: ?| )?[#.][a-z][^{}\n]{0,200}\}/gi,
    'a list of attributes that nothing here takes',
    `Remove it, or write the element as HTML. ${asText}`,
  ),
]
