import { type Html, html } from './html.ts'
import { entryLink, href, practiceLink } from './navigation.ts'
import type { About, Listed, View } from './view.ts'
import { description, say, title } from './words.ts'

export function facts(view: View, { link, facts = {} }: About): Html {
  const { lessons, level, levelTranslations: translations, minutes } = facts
  const known = [
    !!lessons && say(view, lessons === 1 ? 'oneLesson' : 'lessonCount', { n: lessons }),
    level && title(view, { title: level, lang: link.lang, translations }),
    minutes !== undefined && say(view, 'minutes', { n: minutes }),
  ].filter(Boolean)
  return html`${known.length > 0 && html`<p class="facts">${known.map((fact) => html`<span>${fact}</span> `)}</p>`}`
}

/** What a folder holds: each run of lessons as a list, each folder as a section with its first entries. */
export function listing(view: View, entries: Listed[]): Html {
  const groups: Listed[][] = []
  for (const entry of entries) {
    const last = groups.at(-1)
    if (last && !entry.children && !last[0]?.children) last.push(entry)
    else groups.push([entry])
  }
  let counted = 0
  const parts = groups.map((group) => {
    if (group[0]?.children) return section(view, group[0])
    counted += group.length
    return rows(view, group, counted - group.length + 1)
  })
  return html`<div class="listing">${parts}${practiceLink(view)}${printLink(view)}</div>`
}

function printLink(view: View): Html {
  const id = view.printLink
  return html`${id && html` <a class="more" href="${href(view, id)}">${say(view, 'printEdition')}</a>`}`
}

function section(view: View, folder: Listed): Html {
  return html`<section>
    <h2>${entryLink(view, folder.link)}</h2>${details(view, folder)}
    ${rows(view, folder.children ?? [])}
    ${folder.cutAfter && html`<a class="more" href="${href(view, folder.link.id)}">${say(view, 'allLessons')}</a>`}
  </section>`
}

function rows(view: View, entries: Listed[], start = 1): Html {
  const row = (entry: Listed): Html => html`<li>${entryLink(view, entry.link)} ${details(view, entry)}</li>`
  return html`${entries.length > 0 && html`<ol class="lessons" start="${start}">${entries.map(row)}</ol>`}`
}

function details(view: View, entry: Listed): Html {
  const text = description(view, entry)
  return html`${text && html`<p>${text}</p>`}${facts(view, entry)}`
}

export function practiceList(view: View, lessons: NonNullable<View['practice']>): Html {
  const sections = lessons.map(({ link, items }) => {
    const rows = items.map((item) => {
      const name = item.number ? say(view, 'numberedExercise', { n: item.number }) : say(view, item.kind)
      return html`<li data-practice="${item.id}">
        <a href="${href(view, link.id)}#${encodeURIComponent(item.id)}">
          ${item.title ? title(view, { ...item, lang: link.lang }) : name}
        </a> ${item.title && html`<p class="facts"><span>${name}</span></p>`}
      </li>`
    })
    return html`<section><h2>${entryLink(view, link)}</h2><ol class="lessons">${rows}</ol></section>`
  })
  return html`<div class="listing">${sections}</div>`
}
