// Takes out of an article all that needs a script or a press.
import { changeAttributes, changeTags, elements, whole } from './tags.ts'

const machinery = elements('script|button|template')
const unpublished = elements('details', 'withheld')
const downloads = elements('p', 'downloads')
const controlGroups = elements('div', 'controls')
const controlExtras = elements('div', 'seed|edge')
const controls = elements('div', 'input')
const links = elements('a')
const details = /^<details[\s>]/i
const remove = (): string => ''

export function withoutMachinery(html: string): string {
  // `dev` shows withheld solutions on a lesson's page, but a PDF may be saved from there too.
  return downloads(machinery(unpublished(controlGroups(html, settings), remove), remove), remove)
}

/** Each control as its label and value, which come before its fields. */
function settings({ content }: { content: string }): string {
  const rows = controls(controlExtras(content, remove), ({ start, content, end }) => {
    const [, label = '', reading = ''] =
      /^<label[^>]*>(.*?)<\/label> (<bdi class="reading">.*?<\/bdi>)/s.exec(content) ?? []
    return whole({ start: start.replace(/ data-input="[^"]*"/, ''), content: `<span>${label}</span> ${reading}`, end })
  })
  return rows && `<div class="settings">${rows}</div>`
}

/** A copy of a title that can stand in a link: it has no links, ids, or marks of footnotes and permalinks. */
export function asLinkText(html: string): string {
  const unlinked = links(html, ({ start, content }) =>
    / data-footnote-ref| aria-hidden="true"/.test(start) ? '' : content,
  )
  return changeTags(unlinked, /\sid=/i, (tag) =>
    changeAttributes(tag, (name, value) => (name === 'id' ? undefined : value)),
  )
}

/** Only one of the `<details>` that share a name can be open. */
export function unfolded(html: string): string {
  if (!/<details/i.test(html)) return html
  return changeTags(html, details, (tag) => `<details open${changeAttributes(tag, keep).slice('<details'.length)}`)
}

function keep(name: string, value: string): string | undefined {
  return name === 'open' || name === 'name' ? undefined : value
}
