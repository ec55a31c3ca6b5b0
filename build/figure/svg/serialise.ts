// One walk that guards, themes and writes a figure.
import { escapeXml } from '../../shared/escape.ts'
import type { Warn } from '../figure.ts'
import { checkSize } from '../limit.ts'
import { attributeValue, coordinates, type Scope, scopeOf } from './attributes.ts'
import { themed, warnOfVanishing } from './colours.ts'
import { guardedAttribute, guardedName } from './guard.ts'
import { Ids } from './ids.ts'
import { backdrop, rootAttributes } from './root.ts'
import { type SvgElement, textOf } from './tree.ts'

/**
 * SVG with one element a line. A text stays on one line with its <tspan>s, since a line break there would show.
 * `keepsColour` exempts a colour from theming: a scheme would lose its order if one of its steps changed.
 */
export function serialise(
  tree: SvgElement,
  name: string,
  warn: Warn,
  keepsColour?: (colour: string) => boolean,
): string {
  const attributes = rootAttributes(tree)
  for (const [key, value] of Object.entries(tree.attributes)) guardedAttribute(key, value)
  const colours = new Map<string, string>()
  const scope: Scope = {
    ids: new Ids(name),
    places: Math.max(2, 4 - Math.floor(Math.log10(Number(attributes.viewBox?.split(' ')[2])))),
    variables: new Map(),
    inMask: false,
    written: new Map(),
    paint(colour) {
      if (keepsColour?.(colour)) return colour
      if (!colours.has(colour)) colours.set(colour, themed(colour))
      return colours.get(colour) ?? colour
    },
  }
  const root = { ...tree, children: [...backdrop(tree, attributes.viewBox), ...tree.children] }
  const inner = scopeOf('svg', attributes, scope)
  const svg = `<svg${attributeList(attributes, inner)}>${childLines(root, inner)}\n</svg>`
  scope.ids.checkAllDefined()
  checkSize(svg)
  warnOfVanishing(colours.values(), warn)
  return svg
}

function element(node: SvgElement, outer: Scope, inText: boolean): string {
  const name = guardedName(node.name)
  if (!name) return omitted(node)
  const scope = scopeOf(name, node.attributes, outer)
  // A mask's shapes would otherwise inherit `--ink`, which is light in one theme.
  const attributes = name === 'mask' ? { fill: 'black', ...node.attributes } : node.attributes
  const start = `<${name}${attributeList(attributes, scope)}`
  let content: string
  if (name === 'title' || name === 'desc') {
    // HTML would read elements in here as its own.
    content = omitted(node) + escapeXml(textOf(node))
  } else if (inText || name === 'text') {
    const runs = node.children.map((run) => (run.type === 'text' ? escapeXml(run.value) : element(run, scope, true)))
    content = runs.join('')
  } else {
    content = childLines(node, scope)
    if (content) content += '\n'
  }
  return content ? `${start}>${content}</${name}>` : `${start}/>`
}

function childLines(node: SvgElement, scope: Scope): string {
  let lines = ''
  for (const child of node.children) {
    const line = child.type === 'element' && element(child, scope, false)
    if (line) lines += `\n${line}`
  }
  return lines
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
