// svgo tries every rule on every element. So it is given a few elements at a time, with only the rules that may match them.
import { UserError } from '../../shared/user-error.ts'
import type { Warn } from '../figure.ts'
import { declarations, plainCss, type Rule, rulesOf } from './css.ts'
import { checkReferences } from './guard.ts'
import { urlReference } from './ids.ts'
import { inlineCss } from './parse.ts'
import { type SvgElement, textOf } from './tree.ts'

const batchSize = 20
const maxTrials = 10_000_000
/** A batch lacks the siblings and children that such a selector looks at. */
const needsWholeTree = /[+~]|:(?:nth|first|last|only|has|empty)/i

interface Placed {
  element: SvgElement
  parent?: Placed
  /** How many elements it holds, itself included. */
  size: number
}

/** Afterwards the rules live in `style` attributes, from where they can reach nothing outside the figure. */
export function inlineStyleSheets(tree: SvgElement, warn: Warn): void {
  const all: Placed[] = []
  place(tree, undefined, all)
  const sheets = all.filter(({ element }) => element.name === 'style').map(({ element }) => cssOf(element))
  const rules = withoutOverridden(sheets.flatMap(rulesOf))
  const rulesFor = indexed(rules, all)
  const size = rules.some(({ selector }) => needsWholeTree.test(selector)) ? all.length : batchSize
  const referenced = referencedIds(all, rules)
  let trials = 0
  const batches = Array.from({ length: Math.ceil(all.length / size) }, (_, at) => {
    const own = all.slice(at * size, (at + 1) * size)
    const copies = new Map<Placed, SvgElement>()
    for (const placed of own) copyWithAncestors(placed, copies)
    const candidates = rulesFor([...copies.values()])
    trials += candidates.length * own.length
    if (trials > maxTrials) {
      throw new UserError(
        "This figure's <style> rules would have to be tried on its elements more than 10 million times.",
        'Select shapes by class or id, and without `+`, `~` or the likes of `:nth-child`. Or give them `style` attributes.',
      )
    }
    return { own, copies, candidates }
  })
  for (const { own, copies, candidates } of batches) {
    const css = candidates.map(({ selector, block }) => `${selector}{${block}}`).join('')
    if (css) inlineCss(copies.get(all[0] as Placed) as SvgElement, css)
    for (const placed of own) {
      const { id } = placed.element.attributes
      placed.element.attributes = (copies.get(placed) as SvgElement).attributes
      // svgo removes the id that a rule selected, even if something refers to it.
      if (id && referenced.has(id)) placed.element.attributes.id = id
    }
  }

  const left = /@[\w-]+|:(?:hover|focus|active)/.exec(sheets.join())
  if (left) {
    warn(
      `The ${left[0]} rule in this figure's <style> was left out, since only rules that always hold are kept.`,
      'To follow the theme, use colours such as `var(--ink)`. For movement, use <animate>.',
    )
  }
}

function place(element: SvgElement, parent: Placed | undefined, all: Placed[]): void {
  const placed: Placed = { element, parent, size: 0 }
  const start = all.push(placed)
  for (const child of element.children) if (child.type === 'element') place(child, placed, all)
  placed.size = all.length - start + 1
}

function referencedIds(all: Placed[], rules: Rule[]): Set<string | undefined> {
  const values = all.flatMap(({ element }) => Object.values(element.attributes)).concat(rules.map(({ block }) => block))
  const idsIn = (value: string): (string | undefined)[] =>
    value.startsWith('#') ? [value.slice(1)] : Array.from(value.matchAll(urlReference), ([, id]) => id)
  return new Set(values.flatMap(idsIn))
}

function cssOf(sheet: SvgElement): string {
  const css = plainCss(textOf(sheet))
  checkReferences(css)
  return (sheet.attributes.type || 'text/css') === 'text/css' ? css.replace(/:root\b/g, 'svg') : ''
}

/** Drawings that were pasted together repeat their rules, of which only the last counts. */
function withoutOverridden(rules: Rule[]): Rule[] {
  const last = new Map<string, Rule>()
  for (const rule of rules) {
    const effect = rule.block.includes('!') ? rule.block : declarations(rule.block).map(([property]) => property)
    const key = `${rule.selector.trim()}{${effect}`
    last.delete(key)
    last.set(key, rule)
  }
  return [...last.values()]
}

/** Finds the rules that may match some elements. Each is indexed by the rarest class or id that its selector needs. */
function indexed(rules: Rule[], all: Placed[]): (elements: SvgElement[]) => Rule[] {
  const reach = new Map<string, number>([['*', Number.POSITIVE_INFINITY]])
  for (const { element, size } of all) for (const key of keysOf(element)) reach.set(key, (reach.get(key) ?? 0) + size)
  const filed = new Map<string, number[]>()
  for (const [at, { selector }] of rules.entries()) {
    const needed = selector.replace(/[[(].*[\])]/s, ' ').match(/[.#][\w\u0080-\uffff-]+/g) ?? []
    const key = needed.reduce((a, b) => ((reach.get(b) ?? 0) < (reach.get(a) ?? 0) ? b : a), '*')
    if (!filed.get(key)?.push(at)) filed.set(key, [at])
  }
  return (elements) =>
    [...new Set(['*', ...elements.flatMap(keysOf)])]
      .flatMap((key) => filed.get(key) ?? [])
      .sort((a, b) => a - b)
      .map((at) => rules[at] as Rule)
}

function keysOf({ attributes }: SvgElement): string[] {
  const classes = attributes.class?.split(/\s+/).map((name) => `.${name}`) ?? []
  return attributes.id ? [`#${attributes.id}`, ...classes] : classes
}

function copyWithAncestors(placed: Placed, copies: Map<Placed, SvgElement>): SvgElement {
  const known = copies.get(placed)
  if (known) return known
  const { name, attributes, children } = placed.element
  // Of its text, a selector can see only whether there is any.
  const text = name !== 'style' && children[0]?.type === 'text' ? [children[0]] : []
  const copy: SvgElement = { type: 'element', name, attributes: { ...attributes }, children: text }
  copies.set(placed, copy)
  if (placed.parent) copyWithAncestors(placed.parent, copies).children.push(copy)
  return copy
}
