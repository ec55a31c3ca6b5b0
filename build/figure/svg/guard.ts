// The SVG sanitiser: an allowlist of vector shapes and text, with no external references and no scripts.
import { UserError } from '../../shared/user-error.ts'

const allowed = `svg g defs symbol use switch a title desc path rect circle ellipse line polyline polygon text tspan
  textPath clipPath mask marker pattern linearGradient radialGradient stop animate animateMotion animateTransform mpath
  set filter feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
  feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode feMorphology
  feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence`.split(/\s+/)
const elementNames = new Map(allowed.map((name) => [name.toLowerCase(), name]))

export const drawPixels =
  'Draw it with shapes: `Plot.cell` or <rect> for pixels. A photograph goes in the prose, as `![…](file)`.'
const noScript = 'Compute in the cell, and draw the result with shapes.'
const refusedElements = new Map([
  ['image', drawPixels],
  ['feimage', drawPixels],
  ['img', drawPixels],
  ['foreignobject', 'Write labels with <text> or `Plot.text`.'],
  ['script', noScript],
])

export function refusedElement(name: string, remedy: string): UserError {
  return new UserError(`A figure may not hold <${name}>.`, remedy)
}

/** An element's canonical name, or `undefined` for one to drop, such as an editor's metadata. */
export function guardedName(name: string): string | undefined {
  const lower = name.toLowerCase()
  const proper = elementNames.get(lower)
  if (proper) return proper
  const remedy = refusedElements.get(lower.slice(lower.lastIndexOf(':') + 1))
  if (remedy) throw refusedElement(name, remedy)
  if (name.includes(':') || lower === 'metadata' || name === 'style') return undefined
  throw new UserError(
    `A figure may not hold <${name}>, which is not an SVG shape.`,
    'Draw with SVG elements such as <path>, <rect>, <circle> and <text>.',
  )
}

/** An attribute's canonical name, or `undefined` for one that has no effect on the picture but might on the page. */
export function guardedAttribute(name: string, value: string): string | undefined {
  const local = name.slice(name.lastIndexOf(':') + 1).toLowerCase()
  const target = local === 'attributename' ? value.trim().toLowerCase() : ''
  if (local.startsWith('on') || target.startsWith('on')) {
    throw new UserError(`A figure may not have the event attribute ${target || name}.`, noScript)
  }
  if (/^(?:.*:)?(?:href|id|class|style)$/.test(target)) {
    throw new UserError(`A figure may not animate ${target}.`, 'Animate a position, a size or a colour.')
  }
  if (local === 'href' || local === 'src' || name === 'xml:base') {
    if (!value.trim().startsWith('#')) throw outside(value)
    return local === 'href' ? local : undefined
  }
  if (name === 'xml:space') return name
  if (!/^[a-z][a-z\d-]*$/i.test(name) || /^(?:data-|(?:class|xmlns|tabindex|autofocus|ping|is|slot)$)/.test(local)) {
    return undefined
  }
  // HTML ignores the case of attributes, so `ID` must not pass as something else.
  return /[a-z]/.test(name) && !/^(?:id|style)$/.test(local) ? name : local
}

/** Refuses CSS that would fetch something. `url(#id)` is all that is left. */
export function checkReferences(css: string): void {
  const found =
    /@import[^;]*|\burl\((?!\s*['"]?#)[^)]*\)?|\b(?:image|image-set|src|element|paint|attr)\([^)]*\)?/i.exec(css)
  if (found) throw outside(found[0])
}

export function outside(reference: string): UserError {
  return new UserError(
    `This figure refers to something outside itself: ${reference.length > 80 ? `${reference.slice(0, 80)}…` : reference}`,
    'Define the shape, gradient or clip inside the same <svg>, and refer to it as `#id`. Links go in the prose.',
  )
}
