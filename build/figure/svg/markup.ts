// One walk that guards, themes and writes a figure's elements.
import { escapeXml } from '../../shared/escape.ts'
import { attributeValue, coordinates, type Scope, scopeOf, type Theming } from './attributes.ts'
import { guardedAttribute, guardedName } from './guard.ts'
import { Ids } from './ids.ts'
import { backdrop, rootAttributes } from './root.ts'
import { type SvgElement, type SvgNode, textOf } from './tree.ts'

/** An element whose start tag is written, but for its `>`. */
export interface Opened {
  start: string
  scope: Scope
  children: SvgNode[]
}

/** Ids start with `name`. Once all is written, the caller has `scope.ids` check them. */
export function openRoot(tree: SvgElement, name: string, theming: Theming): Opened {
  const attributes = rootAttributes(tree)
  for (const [key, value] of Object.entries(tree.attributes)) guardedAttribute(key, value)
  const children = [...backdrop(tree, attributes.viewBox), ...tree.children]
  const scope: Scope = {
    ids: new Ids(name),
    places: Math.max(2, 4 - Math.floor(Math.log10(Number(attributes.viewBox?.split(' ')[2])))),
    variables: new Map(),
    inMask: false,
    written: new Map(),
    theming,
  }
  return open('svg', { ...tree, attributes, children }, scope)
}

/** `name` is what `guardedName` gave. */
export function open(name: string, node: SvgElement, outer: Scope): Opened {
  const scope = scopeOf(name, node.attributes, outer)
  // A mask's shapes would otherwise inherit `--ink`, which is light in one theme.
  const attributes = name === 'mask' ? { fill: 'black', ...node.attributes } : node.attributes
  return { start: `<${name}${attributeList(attributes, scope)}`, scope, children: node.children }
}

/** Whether an element's children are written one a line. A line break in a text would show. */
export function holdsLines(name: string): boolean {
  return name !== 'text' && name !== 'title' && name !== 'desc'
}

export function lines(nodes: SvgNode[], scope: Scope): string {
  let written = ''
  for (const node of nodes) {
    const line = node.type === 'element' && element(node, scope, false)
    if (line) written += `\n${line}`
  }
  return written
}

function element(node: SvgElement, outer: Scope, inText: boolean): string {
  const name = guardedName(node.name)
  if (!name) return omitted(node)
  const { start, scope, children } = open(name, node, outer)
  let content: string
  if (name === 'title' || name === 'desc') {
    // HTML would read elements in here as its own.
    content = omitted(node) + escapeXml(textOf(node))
  } else if (inText || !holdsLines(name)) {
    content = children.map((run) => (run.type === 'text' ? escapeXml(run.value) : element(run, scope, true))).join('')
  } else {
    content = lines(children, scope)
    if (content) content += '\n'
  }
  return content ? `${start}>${content}</${name}>` : `${start}/>`
}

function attributeList(attributes: Record<string, string>, scope: Scope): string {
  let list = ''
  for (const key in attributes) {
    const numbers = coordinates(key, attributes[key] ?? '', scope)
    if (numbers !== undefined) list += ` ${key}="${numbers}"`
    else if (key === 'fill' || key === 'stroke') list += repeatedAttribute(key, attributes, scope)
    else list += attribute(key, attributes, scope)
  }
  return list
}

function repeatedAttribute(key: string, attributes: Record<string, string>, scope: Scope): string {
  const given = `${key}=${attributes[key]}`
  const written = scope.written.get(given) ?? attribute(key, attributes, scope)
  scope.written.set(given, written)
  return written
}

function attribute(key: string, attributes: Record<string, string>, scope: Scope): string {
  const given = attributes[key] ?? ''
  const name = guardedAttribute(key, given)
  if (!name || (name !== key && name in attributes)) return ''
  const value = attributeValue(name, given, scope)
  return value === undefined ? '' : ` ${name}="${escapeXml(value)}"`
}

/** What is left out is still refused if it holds a script or the like: the author should know. */
function omitted(node: SvgElement): '' {
  for (const child of node.children) {
    if (child.type === 'text') continue
    if (!child.name.includes(':') || /:script$/i.test(child.name)) guardedName(child.name)
    omitted(child)
  }
  return ''
}
