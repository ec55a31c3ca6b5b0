import { urlReference } from '../svg/ids.ts'
import { childrenOf } from './dom.ts'

const referring = ['clip-path', 'marker-start', 'marker-mid', 'marker-end', 'fill', 'stroke']

/**
 * Plot numbers its clips, markers and patterns by module-level counters. Named by a hash of their content instead,
 * they are the same whatever was drawn before, and two plots can still share one document.
 */
export function stabiliseIds(svg: Element): void {
  const renamed = new Map<string, string>()
  for (const element of withIds(svg)) {
    const { id } = element
    if (!/^plot-[a-z]+-\d+$/.test(id)) continue
    element.id = 'plot'
    element.id = `plot-${hash(element.outerHTML)}`
    renamed.set(id, element.id)
  }
  if (renamed.size === 0) return
  const redirect = (_url: string, id: string): string => `url(#${renamed.get(id) ?? id})`
  for (const element of svg.querySelectorAll('*')) {
    for (const name of referring) {
      const value = element.getAttribute(name)
      if (value?.startsWith('url(')) element.setAttribute(name, value.replace(urlReference, redirect))
    }
  }
}

/** As `querySelectorAll('[id]')`, which needs the selector engine. */
function withIds(parent: Element, found: Element[] = []): Element[] {
  for (const child of childrenOf(parent)) {
    if (child.hasAttribute('id')) found.push(child)
    withIds(child, found)
  }
  return found
}

/** FNV-1a. */
function hash(text: string): string {
  let value = 0x811c9dc5
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193)
  return (value >>> 0).toString(36)
}
