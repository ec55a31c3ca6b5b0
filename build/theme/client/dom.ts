export type Content = Node | string | false | undefined

/** Strings among `children` become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Content[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag)
  if (className) element.className = className
  element.append(...children.filter((child): child is Node | string => !!child))
  return element
}

export function all<Found extends Element = HTMLElement>(selector: string, root: ParentNode = document): Found[] {
  return [...root.querySelectorAll<Found>(selector)]
}

export function button(className: string, label: Content, onclick: () => unknown): HTMLButtonElement {
  return Object.assign(make('button', className, label), { type: 'button', onclick })
}

/** A line that screen readers announce when it changes. */
export function statusLine(): HTMLElement {
  return Object.assign(make('span', 'status'), { role: 'status' })
}

export function tell(status: HTMLElement, content: Content, tone = ''): void {
  status.className = `status ${tone}`
  status.replaceChildren(content || '')
}

export function pageData<Data>(id: string): Data | undefined {
  const element = document.getElementById(id)
  return element ? JSON.parse(element.textContent) : undefined
}

/** A template's content is inert: it runs nothing and fetches nothing until it is put into the page. */
export function parsed(markup: string): HTMLElement {
  return Object.assign(make('template', ''), { innerHTML: markup }).content.firstElementChild as HTMLElement
}

/** Turns what is between backticks into `<code>`. Each piece of the text is passed through `finish`. */
export function withCode(text: string, finish: (piece: string) => string = String): Content[] {
  return text.split('`').map((piece, at) => (at % 2 ? make('code', '', finish(piece)) : finish(piece)))
}

/** An event on the window: results are about to be copied, so any that are not yet shown must be. */
export const beforeCopying = 'showwork:beforecopying'
