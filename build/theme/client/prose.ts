import { all, make } from './dom.ts'

/** A copy of an element of the page's `<template>`, which has its words in the page's languages. */
function part<T extends Element>(selector: string): T {
  const parts = document.getElementById('sw:parts') as HTMLTemplateElement
  return parts.content.querySelector(selector)?.cloneNode(true) as T
}

export const anchored = '.prose > :is(h2, h3, h4, h5, h6)[id]'

export function enhanceProse(): void {
  all('.prose pre > code').forEach(addCopyButton)
  all(anchored).forEach(addAnchor)
  followReader()
}

export function addCopyButton(code: HTMLElement): void {
  const box = make('div', 'copyable')
  const block = code.parentElement as HTMLElement
  block.before(box)
  box.append(block, part('.copy'))
}

export function addAnchor(heading: HTMLElement): void {
  heading.append(Object.assign(part<HTMLAnchorElement>('.anchor'), { href: `#${heading.id}` }))
}

export function followReader(): void {
  addEventListener('load', focusScrollers)
  addEventListener('resize', focusScrollers)
  addEventListener('scroll', markSection)
  // Following a link to a cell with folded code opens that code.
  const unfold = (): void => document.querySelector('.cell:target > .fold')?.setAttribute('open', '')
  addEventListener('hashchange', unfold)
  addEventListener('load', unfold)
}

export async function copyCode(button: HTMLButtonElement): Promise<void> {
  const code = button.parentElement?.querySelector('code') as HTMLElement
  // The clipboard API is missing on plain http, which is how a classroom's own server is often reached.
  if (navigator.clipboard) await navigator.clipboard.writeText(code.textContent)
  else {
    getSelection()?.selectAllChildren(code)
    document.execCommand('copy')
  }
  const show = (done: boolean): void => {
    button.classList.toggle('done', done)
    button.children[0]?.toggleAttribute('hidden', done)
    button.children[1]?.toggleAttribute('hidden', !done)
  }
  show(true)
  setTimeout(show, 1500, false)
}

/** The blocks that we write have a `tabindex` already. Inline math and raw HTML need one only if they scroll. */
function focusScrollers(): void {
  const boxes = all('.prose :is(math, table, pre):not([tabindex])')
  for (const box of boxes.filter((each) => each.scrollWidth > each.clientWidth + 4)) box.tabIndex = 0
}

/** Marks, in the contents, the section that is being read. */
function markSection(): void {
  const links = all<HTMLAnchorElement>('.page-contents a')
  const current = links.findLast((link) => {
    const box = document.getElementById(decodeURIComponent(link.hash.slice(1)))?.getBoundingClientRect()
    return box?.height && box.top < innerHeight / 3
  })
  for (const link of links) link.ariaCurrent = link === current ? 'true' : null
}
