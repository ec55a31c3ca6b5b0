// Other tools' markup that means nothing in a lesson, and what to write instead. `signs.ts` needs a sign of each.
import type { RootContent } from 'mdast'
import { labelPrefix } from '../labels.ts'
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
} from './remedies.ts'

export interface Construct {
  /** It is looked for in the source: anywhere with `g`, and at the start of each line with `y`. */
  pattern: RegExp
  /** Completes "… is". */
  what: string
  /** A function gets the pattern's first group. */
  remedy: string | ((name: string) => string)
  /** Whether it keeps something from readers there, which makes it an error here. */
  hides?: boolean
  /** A sign that the lesson was written for that tool, without which the pattern may be prose. */
  given?: RegExp
  /** What CommonMark makes of it, if not text. */
  within?: RootContent['type'][]
}

type Row = [Construct['pattern'], Construct['what'], Construct['remedy'], Partial<Construct>?]

const hides = { hides: true }
const asBlock = (name: string): string =>
  `Write \`:::${blockForName(name) ?? 'note'}[Title]\` above the content, without an indent, and \`:::\` below it.`
const asFold = (name: string): string => asBlock(/^(?:solution|answer)/i.test(name) ? 'solution' : 'details')
const asComment = 'Put it between `<!--` and `-->`. To show it, put a backslash before it.'
const asTable = 'Write a table with `|` between its cells, and `|---|` under its header.'
const asLink = 'Write a link to its id: `[text](#id)`.'
const remove = 'Remove it.'
const tex = 'TeX outside a formula'
const myst =
  /^(?:jupytext|kernelspec):|^(?:```+|:::+)\{(?:code-cell|prf:|note|admonition|figure|math)|^\([\w:.-]+\)=$|\{(?:ref|eq|doc|cite|numref)[a-z:]*\}`/m

/** Of two that match at one place, the first counts. */
const rows: Row[] = [
  // MyST
  [/(?<![\w$}])\{([a-z][\w:-]*)\}(?=`[^`\n]+`)/g, 'a role of MyST', roleRemedy],
  [/\(([\w:.-]+)\)=$/my, 'a target of MyST', (name) => `End the heading below with \`{#${name}}\`.`],
  [/(?<=\$\$ ?)\([\w:-]+\)$/gm, 'a label of MyST', 'Write `$$ {#eq-name}`, and refer to it with `@eq-name`.'],
  [/:(?:class|tags):.{0,80}\b(?:dropdown|toggle|hide|remove).*|:hidden:$/my, 'an option of MyST', asFold, hides],
  [/:(?:label|name|class|open|nonumber):(?= |$)/my, 'an option of MyST', 'Put it right under a line `:::{name}`.'],
  [/\+\+\+ *\{.*\b(?:hide|remove)-.*/y, 'a cell break of MyST', asComment, hides],
  [/\+\+\+(?= *$| \{).*/my, 'a cell break of MyST', remove],
  [/%(?!%)/y, 'a comment of MyST', asComment, { hides: true, given: myst }],
  [/(?<![^\n]\n)% /y, 'a comment of MyST or TeX', asComment],

  // Quarto, Pandoc and R Markdown
  [/\{\{[<%] *([a-z][\w.-]*)/gi, 'a shortcode of Quarto or Hugo', shortcodeRemedy],
  [
    /(?<!`` ?)`\{(?:r|python|julia|ojs)\} (?=[^`\n]+`)/g,
    'inline code of Quarto',
    valueRemedy,
    { within: ['inlineCode'] },
  ],
  [
    /(?<!`` ?)`r (?=[^`\n]+`)/g,
    'inline code of R Markdown',
    valueRemedy,
    { within: ['inlineCode'], given: /^```+ ?\{r\b/m },
  ],
  [/\\@ref\([\w:-]+\)|\(ref:[\w-]+\)/g, 'a reference of bookdown', referenceRemedy],
  [/\(\\#(?:eq|tab):[\w-]+\)/g, 'a label of bookdown', referenceRemedy, { within: ['text', 'math', 'inlineMath'] }],
  [/(?<=# )\((?:PART|APPENDIX)\\?\*?\)/g, 'a mark of bookdown', 'Remove it. A folder of lessons is a course.'],
  [/(?<![\w/])@(?:lst|nte|tip|wrn|imp|cau|cnj|alg|rem|sol)-[\w-]+/g, 'a reference of Quarto', asLink],
  [/(?<![\w/])@(?:fig|tbl|eq|sec):[\w-]+/g, 'a reference of pandoc-crossref', referenceRemedy],
  [/(?<=`)\{=[a-z]+\}/g, "Pandoc's mark for raw output", 'Write HTML without backticks, and remove other formats.'],
  [/\+[-=:]{3,}\+(?=[-=:+]*\n[ \t>]*\|)/y, 'a grid table of Pandoc', asTable],
  [/-{3,}(?: +-{2,})+ *$/my, 'the rule of a table of Pandoc', asTable, { within: ['thematicBreak'] }],
  [/\(@[\w-]*\) /y, 'an example list of Pandoc', 'Write a numbered list, or `:::example` blocks.'],
  [/#\. /y, 'a list of Pandoc', 'Start each item with `1.`.'],
  [/(?<=[\p{L}.])\\ (?=[\p{L}\d@])/gu, 'a no-break space of Pandoc', 'Write `&nbsp;`.'],
  [/\. \. \.$/my, 'a pause in slides', remove, { given: /revealjs|beamer|slidy|ioslides/ }],
  [
    /(?<=[\p{L}\d)])\^([\p{L}\d+-]{1,12})\^(?![\p{L}\d])/gu,
    'a superscript of Pandoc',
    (x) => `Write \`<sup>${x}</sup>\`.`,
  ],
  [
    /(?<=\p{L})~([\p{L}\d+-]{1,12})~(?!~)/gu,
    'a subscript of Pandoc',
    (x) => `Write \`<sub>${x}</sub>\`.`,
    { within: ['delete'] },
  ],

  // TeX
  [/\\(?:auto|c|C|page)?ref\{/g, tex, referenceRemedy],
  [/\\(?:text|paren|auto)?cite[pt]?[[{]/g, tex, citationRemedy],
  [/\\(?:(?:re)?newcommand|DeclareMathOperator|def(?=\\))/g, tex, 'Put it between dollar signs.'],
  [/\\begin\{(?:comment|solution|answer)\}|\\iffalse\b/g, tex, asComment, hides],
  [
    /\\[a-zA-Z]{2,}\*?\{[^{}\n]{0,30}\}?|^\\[a-z]{3,}(?=\\|$)|\\(?:newpage|pagebreak|noindent)\b/gm,
    tex,
    'Write it as Markdown, or remove it. If it is mathematics, put it between dollar signs.',
  ],
  [
    /\\\\[([](?=[^\n]{1,200}?\\\\[)\]])/g,
    "MathJax's mark with two backslashes",
    'Write the formula between dollar signs.',
  ],

  // MkDocs and Obsidian
  [
    /\?\?\?\+? +(?=[a-z][\w-]* *(?:$|"|inline))(?:[\w-]+ "(?=solution|answer))?([\w-]+)/imy,
    'a fold of MkDocs',
    asFold,
    hides,
  ],
  [/(?:!!!|\/\/\/) +(solution|answer)s?(?= *(?:$|["|]))/imy, 'a callout of MkDocs', asFold, hides],
  [/(?:!!!|\/\/\/) +([a-z][\w-]*)(?= *(?:$|["|]|inline))/imy, 'a callout of MkDocs', asBlock],
  [/===[!+]? "[^"\n]+"/y, 'a tab of MkDocs', asFold],
  [/\*\[[^[\]\n]+\]:/y, 'an abbreviation of MkDocs', 'Write `<abbr title="…">` where the word is used.'],
  [/\[!(?=solution|answer|[a-z]+\]-)([a-z]+)\]-?/iy, 'a fold of Obsidian', asFold, hides],
  [/\[!([a-z]+)\]\+?(?![([])/iy, 'a callout of Obsidian', asBlock],
  [/(?<=[^\s>] )%%(?=.{0,500}[^%]%%(?!\w))(?! *$)/gm, 'a comment of Obsidian', asComment, hides],
  [
    /(?<![\w\]])\[\[(?=\p{L}{2})(?!toc\])[^[\],\n]{1,100}\]\]/giu,
    'a wiki link',
    'Write `[text](other.md)`, or `![alt](photo.jpg)`.',
  ],
  [
    /(?<![\w=])==(?=[\p{L}\d])[^=\n]{1,80}(?<=\S)==(?![\w=])/gu,
    'a highlight',
    'Put the text between `<mark>` and `</mark>`.',
  ],
  [
    /(?<![^\s([]):(?:(?:material|octicons|fontawesome)-[\w-]+|tada|rocket|warning|bulb|smile|star|sparkles|fire|memo|x|\+1|(?:white|heavy)_check_mark):(?![\w:])/g,
    'the name of an emoji or icon',
    'Type the emoji itself, or add the plugin remark-gemoji.',
  ],

  // VitePress, Docusaurus, Jekyll and others
  [/(?:\[\[_?toc_?\]\]|\[toc\]|\{:toc\})(?= *$)/imy, 'a mark for a table of contents', contentsRemedy],
  [/<<< +[@.]|-+8<-+|\{\{ ?#(?:rustdoc_)?include /y, 'a mark that includes a file', includeRemedy],
  [
    /<(?:Tabs|Admonition|Aside|Callout|Card\w*|ClientOnly|CodeBlock|DocCardList|Steps|script setup)\b/g,
    'a component of MDX or Vue',
    'Write its content as Markdown, in a block such as `:::note[Title]` or `:::details[Title]`.',
    { within: ['html'] },
  ],
  [/<!-- ?@include:/g, 'a mark that includes a file', includeRemedy, { within: ['html'] }],
  [
    /import .{1,200} from ['"][^'"\n]+['"];?$|export (?:const|default|function) /my,
    'code of MDX',
    'Remove it, and write its components as Markdown or HTML. Code to show or run goes in a fence.',
  ],
  [
    /\{%-? *(?!comment|end)[a-z_]+\b(?=[^{}\n]{0,300}%\})/g,
    'a tag of Liquid or Jinja',
    `Write its result as Markdown. ${asText}`,
  ],
  [
    new RegExp(String.raw`(?<![{$])\{ ?#${labelPrefix}[^{}]{0,500}\}`, 'g'),
    'a label out of its place',
    "Put it straight after a `$$` formula, a picture, a heading, a table's `: Caption` or a block's `:::name[Title]`.",
  ],
  [
    /(?<![{$])\{:? ?(?:[#.][a-z]|[a-z-]{2,30}=")[^{}]{0,500}\}/gi,
    'a list of attributes',
    `Remove it, or write the element as HTML. ${asText}`,
  ],
]

export const constructs: Construct[] = rows.map(([pattern, what, remedy, more]) => ({ pattern, what, remedy, ...more }))
