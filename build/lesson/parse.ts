// The order of the passes, which change the AST, and of the lints, which only report.
import type { Root } from 'mdast'
import type { PluggableList } from 'unified'
import { VFile } from 'vfile'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { bibliographiesOf } from './bibliographies.ts'
import type { Defaults } from './defaults.ts'
import { mayBeForeign } from './foreign/signs.ts'
import { readFrontMatter } from './front-matter.ts'
import { readHomework } from './homework/read.ts'
import type { Cell, Lesson, Settings } from './lesson.ts'
import { lintBlockContents } from './lint/blocks.ts'
import { lintCells, lintFences } from './lint/code.ts'
import { isLoneComment, mayHaveComments } from './lint/comments.ts'
import { lintLanguageMarks } from './lint/language-marks.ts'
import { lintProse } from './lint/prose.ts'
import { nodesOf } from './nodes.ts'
import { quotesToAlerts } from './passes/alerts.ts'
import { closeAnchorTag, readAnchors } from './passes/anchors.ts'
import { readCaptionMarks } from './passes/caption-marks.ts'
import { readCellCaptions } from './passes/cell-captions.ts'
import { extractCells } from './passes/cells.ts'
import { gatherDefinitions } from './passes/definitions.ts'
import { groupCode } from './passes/group-code.ts'
import { labelBlocks, readLabels } from './passes/labels.ts'
import { nestBlocks } from './passes/nesting.ts'
import { pluginError, runRemarkPlugins } from './passes/plugins.ts'
import { settingPhrase, takeTitle } from './passes/title.ts'
import { pairTranslations } from './passes/translations.ts'
import { lessonId } from './paths.ts'
import { splitFormulas } from './placeholders.ts'
import { addWarning, cleanSource, type Reporter } from './reporter.ts'
import { withDefaults } from './settings.ts'
import { checkSource, TooComplex } from './syntax/limits.ts'
import { processorFor } from './syntax/processor.ts'

const mayHaveLabels = /\{\s*#|[)\]]\{|^[ \t>]*(?:Table)?:[ \t]/m

interface ParseOptions {
  defaults: Defaults
  remarkPlugins?: PluggableList
  /** The project's folder, for plugins that read files. */
  root?: string
  /** What the lesson's folders or the config say. */
  solutions?: boolean
}

/** Parses a lesson as far as its errors allow, and lists all of them. `file` is relative to the project. */
export async function parseLesson(
  file: string,
  text: string,
  options: ParseOptions,
): Promise<{ lesson: Lesson; diagnostics: Diagnostic[] }> {
  const source = cleanSource(text)
  const reporter: Reporter = { file, source, diagnostics: [] }
  const matter = await readFrontMatter(reporter)
  const settings = withDefaults({ draft: false, ...matter.settings }, options.defaults)
  if (options.solutions === false) settings.solutions ??= false
  Object.assign(settings, bibliographiesOf(matter, options.defaults, reporter))
  // The front matter becomes spaces, so that the parser's positions are those of the file.
  const markdown = source.slice(0, matter.length).replace(/[^\n]/g, ' ') + source.slice(matter.length)
  const vfile = new VFile({ cwd: options.root, path: file, value: source })
  const plugins = options.remarkPlugins?.length ? options.remarkPlugins : undefined
  const content = await readMarkdown(markdown, settings, reporter, vfile, plugins)

  const id = lessonId(file)
  if (settings.numbered && !/(?:^|\/)index$/.test(id)) {
    const message = '`numbered: true` has no effect on a single lesson.'
    const remedy = "Move it to the `index.md` of the lesson's folder, whose lessons then become chapters."
    addWarning(reporter, 'front-matter', { position: matter.positions.numbered }, message, remedy)
  }
  const title = takeTitle(content.tree, settingPhrase('title', matter, reporter, settings.languages), id)
  const description = settingPhrase('description', matter, reporter, settings.languages)
  const diagnostics = reporter.diagnostics.sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0))
  const lesson = { file, id, source, frontMatterLength: matter.length, settings, title, description, ...content, vfile }
  return { lesson, diagnostics }
}

async function readMarkdown(
  markdown: string,
  settings: Settings,
  reporter: Reporter,
  vfile: VFile,
  plugins: PluggableList | undefined,
): Promise<Pick<Lesson, 'tree' | 'removed' | 'cells' | 'withheld'>> {
  const { file, diagnostics } = reporter
  try {
    checkSource(markdown)
    const processor = await processorFor(markdown, settings.languages, Boolean(settings.bibliographies), plugins)
    const parsed = processor.parse(markdown) as Root
    const cells = await beforePlugins(parsed, settings, reporter)
    await readCellCaptions(parsed, cells, settings, reporter)
    const withholding = settings.solutions === false ? await import('./homework/withheld.ts') : undefined
    const withheld = withholding?.findWithheld(parsed, cells, reporter)
    const result = plugins ? await runRemarkPlugins(processor, parsed, vfile, reporter) : { tree: parsed }
    if (result) {
      if (settings.bibliographies || /#refs|[.:] ?references/.test(markdown))
        (await import('./passes/source-list.ts')).placeSourceList(result.tree, settings)
      await afterPlugins(result.tree, reporter)
      return { ...result, cells, withheld }
    }
  } catch (thrown) {
    if (thrown instanceof TooComplex) {
      const { line, column } = thrown.point ?? {}
      diagnostics.push(error('limit', { file, line, column }, thrown.message, thrown.remedy))
    } else if (plugins) diagnostics.push(pluginError('remarkPlugins', file, thrown))
    else throw thrown
  }
  return { tree: { type: 'root', children: [] }, cells: [] }
}

/** Cells leave the tree here, so that no plugin for code blocks can publish a hidden one or keep it from running. */
async function beforePlugins(tree: Root, settings: Settings, reporter: Reporter): Promise<Cell[]> {
  quotesToAlerts(tree)
  await nestBlocks(tree, reporter)
  if (mayHaveLabels.test(reporter.source)) readLabels(tree)
  gatherDefinitions(tree, reporter)
  readHomework(tree, settings.lang, reporter)
  if (settings.languages.length > 1) {
    readCaptionMarks(tree, settings.languages.slice(1))
    lintLanguageMarks(tree, settings.languages, reporter)
    pairTranslations(tree, settings.lang, reporter)
  }
  lintFences(tree, settings, reporter)
  const cells = extractCells(tree, settings, reporter)
  groupCode(tree, cells, reporter)
  readAnchors(tree, reporter)
  lintCells(cells, reporter)
  lintBlockContents(tree, cells, settings.interactive, reporter)
  return cells
}

/** Plugins expect plain `math` and `html` nodes, and may claim a block whose name is unknown here. */
async function afterPlugins(tree: Root, reporter: Reporter): Promise<void> {
  if (reporter.source.includes(':::')) labelBlocks(tree, reporter)
  let nodes = nodesOf(tree)
  if (nodes.some((node) => mayBeForeign(node, reporter.source))) {
    const { readLeftovers } = await import('./foreign/leftovers.ts')
    readLeftovers(tree, reporter)
    nodes = nodesOf(tree)
  }
  lintProse(nodes, reporter)
  splitFormulas(nodes, reporter)

  const html = nodes.filter((node) => node.type === 'html')
  if (html.length === 0 && !mayHaveComments(reporter.source)) return
  html.forEach(closeAnchorTag)
  // A lone comment or `<br>`, which is all the HTML that most lessons have, is not worth loading parse5 for.
  if (html.some(({ value }) => !isLoneComment(value) && !/^<br ?\/?>$/.test(value))) {
    const { lintHtmlNesting } = await import('./lint/html-nesting.ts')
    lintHtmlNesting(tree, reporter)
  }
  const [{ lintHtml }, { splitHtml }] = await Promise.all([import('./lint/html.ts'), import('./passes/raw-html.ts')])
  lintHtml(tree, reporter)
  splitHtml(tree, reporter)
}
