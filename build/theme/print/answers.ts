// As in a textbook, hints and answers stand at the end of their chapter, where the eye does not fall on them.
import { type Html, html, raw } from '../html.ts'
import type { View } from '../view.ts'
import { say } from '../words.ts'
import { asLinkText } from './on-paper.ts'
import { changeTags, type Element, elements, whole } from './tags.ts'

const tasks = elements('div', 'exercise|quiz|predict')
const covers = elements('details', 'hint|solution|answer')
const summaries = elements('summary')
const titles = elements('p|legend', 'title')
const kinds = elements('span', 'kind')
const textFields = elements('textarea')

/** `answers` is empty if no task has any. The ids here are the lesson's own, so this comes before `Relocation`. */
export function separateAnswers(view: View, article: string): { body: string; answers: Html } {
  const entries: Html[] = []
  let lettered = 0
  const nextLetter = (): string => letters(lettered++)

  const body = tasks(article, (task) => {
    const { rest, taken } = takeCovers(view, withoutFields(task.content))
    if (taken.length === 0) return whole({ ...task, content: rest })
    const id = `sw:answer-${entries.length + 1}`
    const { content, title } = nameTask(rest, nextLetter)
    const back = / id="([^"]*)"/.exec(task.start)?.[1] ?? ''
    const heading = html`<p class="title"><a href="#${raw(back)}">${raw(title)}</a></p>`
    entries.push(html`<div id="${id}">${heading}${taken}</div>`)
    const pointer = html`<p class="to-answer"><a href="#${id}">${say(view, 'printAnswers')}</a></p>`
    return whole({ ...task, content: content + pointer.markup })
  })
  const section = html`<section class="answers"><h2>${say(view, 'printAnswers')}</h2>${entries}</section>`
  return { body, answers: html`${entries.length > 0 && section}` }
}

/** The style sheet gives a question's choices letters, and its field a line to write on. */
function withoutFields(content: string): string {
  const isField = /^<input\b(?![^>]* disabled)/
  return changeTags(
    textFields(content, () => ''),
    isField,
    () => '',
  )
}

function takeCovers(view: View, content: string): { rest: string; taken: Html[] } {
  const taken: Html[] = []
  const rest = covers(content, (cover) => {
    const isAnswer = / class="answer[ "]/.test(cover.start)
    const inside = changeFirst(
      summaries,
      cover.content,
      ({ content: name }) => html`<p class="title">${isAnswer ? say(view, 'printAnswer') : raw(name)}</p>`.markup,
    )
    taken.push(html`<div class="given">${raw(inside)}</div>`)
    return ''
  })
  return { rest, taken }
}

/** A task with no number gets a letter, by which to find its answer. */
function nameTask(task: string, nextLetter: () => string): { content: string; title: string } {
  let title = ''
  const content = changeFirst(titles, task, (found) => {
    title = changeFirst(kinds, found.content, (kind) => {
      const hasNumber = /\p{N}/u.test(kind.content.replace(/<[^>]*>/g, ''))
      return whole({ ...kind, content: hasNumber ? kind.content : `<bdi>${kind.content} ${nextLetter()}</bdi>` })
    })
    return whole({ ...found, content: title })
  })
  return { content, title: asLinkText(title) }
}

function changeFirst(find: ReturnType<typeof elements>, markup: string, change: (found: Element) => string): string {
  let count = 0
  return find(markup, (found) => (count++ === 0 ? change(found) : whole(found)))
}

/** A to Z, then AA. */
function letters(index: number): string {
  return (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
}
