import type { LessonChange, SentenceChange, ValueChange } from '../snapshot/change.ts'
import { attribute, type Html, html, raw } from '../theme/html.ts'
import { figurePanes } from './html-figure.ts'
import { reportStyles } from './html-styles.ts'
import { plain } from './plain.ts'
import { headline, outdatedNotice, type Report } from './report.ts'
import { type DiffBlock, diffBlocks, explanation, sidesOf, statusText, tally } from './wording.ts'

const mostCharacters = 5000
/** The longest key or value that is kept on one line, as every number should be. It fits a small phone. */
const longestUnbroken = 28
const mostLines = 400
const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"

/** One page that needs no other file and has no script. */
export function htmlReport(report: Report): string {
  const { lessons } = report
  const notice = outdatedNotice(report)
  const hasPairs = lessons.some(({ figures }) => figures.some(({ before, after }) => before?.svg && after?.svg))
  const contents = lessons.map(
    (lesson, at) => html`<li><a href="#lesson-${at}">${text(lesson.id)}</a> <small>${tally([lesson])}</small></li>`,
  )
  const page = html`<!doctype html><html lang="en"><head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${text(headline(report))}</title>
    <style>${raw(reportStyles)}</style>
    </head><body>
    <header>
      ${hasPairs && choice('Figures', { beside: 'Side by side', overlaid: 'Overlaid' })}
      ${choice('Theme', { auto: 'Auto', light: 'Light', dark: 'Dark' })}
    </header>
    <main>
      <h1>Results</h1>
      <p>${text(headline(report))}</p>
      ${notice && html`<p class="notice">${text(notice)}</p>`}
      ${lessons.length > 1 && html`<nav aria-label="Lessons"><ul>${contents}</ul></nav>`}
      ${lessons.map(section)}
    </main></body></html>`
  // A CI runner would obey `##[name]` if the page were printed to its log.
  return `${page.markup.replace(/#(?=#(?:vso)?\[)/gi, '&#35;')}\n`
}

function text(content: string): string {
  return plain(content, mostCharacters)
}

function choice(name: string, options: Record<string, string>): Html {
  const labels = Object.entries(options).map(
    ([id, label], at) =>
      html`<label><input type="radio" name="${name}" id="${id}"${at === 0 && ' checked'}>${label}</label>`,
  )
  return html`<div role="radiogroup" aria-label="${name}">${labels}</div>`
}

function section(lesson: LessonChange, at: number): Html {
  const note = explanation(lesson)
  const { claims, outputs, figures } = diffBlocks(lesson, mostLines, mostCharacters)
  return html`<section id="lesson-${at}">
    <h2>${text(lesson.id)}${lesson.status !== 'changed' && html` <small>${text(statusText(lesson))}</small>`}</h2>
    ${note && html`<p>${note}</p>`}
    ${lesson.values.length > 0 && valueTable(lesson.values)}
    ${lesson.sentences.map(sentence)}
    ${claims.map(block)}
    ${lesson.figures.map((figure, index) => [block(figures[index] as DiffBlock), figurePanes(figure)])}
    ${outputs.map(block)}
  </section>`
}

function unbroken(content: string): Html {
  return html`${attribute('class', content.length <= longestUnbroken ? 'short' : undefined)}`
}

function marked(value: ValueChange): Html[] {
  return sidesOf(value, mostCharacters).map((side, at) => {
    const tag = at === 0 ? 'del' : 'ins'
    if (side === undefined) return html`<small class="short">none</small>`
    return html`<${tag}${unbroken(side)}>${side}</${tag}>`
  })
}

function valueTable(values: ValueChange[]): Html {
  const rows = values.map(
    (value) => html`<tr>
      <th scope="row"${unbroken(value.key)}>${text(value.key)}</th>${marked(value).map((side) => html`<td>${side}</td>`)}<td class="short">${value.difference}</td>
    </tr>`,
  )
  return html`<table>
    <thead><tr><th>Value</th><th>Before</th><th>After</th><th>Difference</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`
}

function sentence({ file, line, lang, parts }: SentenceChange): Html {
  const content = parts.map((part) => {
    if (typeof part === 'string') return text(part)
    const [before, after] = marked(part)
    return html`${before} ${after}`
  })
  return html`<blockquote>
    <p dir="auto"${attribute('lang', lang)}>${content}</p>
    <small>${text(file)}:${line}${lang && ` (${lang})`}</small>
  </blockquote>`
}

function block({ title, lines }: DiffBlock): Html {
  const tags = { '-': 'del', '+': 'ins', '…': 'small', ' ': 'span' }
  const rows = lines.map((line) => html`<${tags[line.mark]}>${line.text}</${tags[line.mark]}>`)
  return html`<h3>${text(title)}</h3>${rows.length > 0 && html`<pre tabindex="0"><code>${rows}</code></pre>`}`
}
