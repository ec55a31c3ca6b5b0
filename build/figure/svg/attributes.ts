// Each attribute on its way into a figure: numbers rounded, colours themed, ids renamed, references checked.
import { declarations, plainCss } from './css.ts'
import { checkReferences } from './guard.ts'
import { type Ids, urlReference } from './ids.ts'
import { resolveVariables, type Variables } from './variables.ts'

/** Turns colours into their themed forms. */
export interface Theming {
  paint(colour: string): string
  /** For one step of an animation, which need not be a colour. */
  step(value: string): string
}

/** The context that an element inherits from its ancestors. */
export interface Scope {
  ids: Ids
  /** Decimal places of coordinates. */
  places: number
  /** The figure's own CSS variables. */
  variables: Variables
  /** In a mask, black and white are opacities and not colours. */
  inMask: boolean
  theming: Theming
  /** A cache of the attributes written in this scope, by `name=value`. Marks repeat theirs on every shape. */
  written: Map<string, string>
}

const geometry = new Set(
  'd points transform x y x1 x2 y1 y2 cx cy r rx ry dx dy width height stroke-width font-size'.split(' '),
)
const fractions = new Set(['opacity', 'fill-opacity', 'stroke-opacity', 'stop-opacity', 'offset'])
const paints = new Set(['fill', 'stroke', 'color', 'stop-color', 'flood-color'])
const plainNumbers = /^(?:translate\()?[-\d.,A-Z]*(?:\)|em)?$/
const loneDecimal = /^(?:0|[1-9]\d*)\.\d{3,}$/
const decimal = /(?<![\d.])(?:0|[1-9]\d*)?\.\d{3,}(?:e[-+]?\d+)?(?![\d.])/g

/** Most of a figure is plain coordinates, which need only rounding. `undefined` for any other attribute. */
export function coordinates(name: string, value: string, scope: Scope): string | undefined {
  if (!geometry.has(name)) return undefined
  if (loneDecimal.test(value)) return roundedNumber(value, scope.places)
  return plainNumbers.test(value) ? rounded(value, scope.places) : undefined
}

/** The value to write, or `undefined` if the attribute is to be left out. */
export function attributeValue(name: string, value: string, scope: Scope): string | undefined {
  if (name === 'id') return scope.ids.define(value)
  if (name === 'href') return `#${scope.ids.refer(value.trim().slice(1))}`
  if (name === 'style') return styleValue(value, scope) || undefined
  if (name === 'begin' || name === 'end') {
    // In a SMIL time value, an id's colon must be escaped, or it is read as part of a clock value.
    const rename = (id: string): string => scope.ids.refer(id).replace(/[-:]/g, '\\$&')
    return value.replace(/(?<![\w-])[a-z_][\w-]*(?=\.[a-z])/gi, rename)
  }
  if (name.startsWith('aria-')) return /^aria-(?:label|description|hidden)$/.test(name) ? value : undefined
  if (name === 'from' || name === 'to' || name === 'values') {
    return value.replace(/[^;]+/g, (step) => scope.theming.step(cssValue('', step.trim(), scope)))
  }
  return cssValue(name, value, scope)
}

/** The scope of an element and its children, given its parent's. */
export function scopeOf(name: string, attributes: Record<string, string>, outer: Scope): Scope {
  const { style, transform, viewBox } = attributes
  let scope = name === 'mask' ? { ...outer, inMask: true } : outer
  // Scaling magnifies the error of rounding.
  if ((viewBox && name !== 'svg') || name === 'clipPath' || (transform && /scale|matrix/.test(transform))) {
    scope = { ...scope, places: Math.min(scope.places + 4, 12) }
  }
  if (style?.includes('--')) {
    const own = new Map<string, string>()
    const variables: Variables = { get: (name) => own.get(name) ?? outer.variables.get(name) }
    for (const [property, value] of declarations(style)) {
      if (property.startsWith('--')) own.set(property, resolveVariables(value, variables).slice(0, 1000))
    }
    scope = { ...scope, variables }
  }
  return scope === outer ? outer : { ...scope, written: new Map() }
}

function styleValue(style: string, scope: Scope): string {
  checkReferences(plainCss(style))
  return declarations(style)
    .filter(([property]) => !property.startsWith('--'))
    .map(([property, value]) => `${property}:${cssValue(property, value, scope)}`)
    .join(';')
}

function cssValue(property: string, given: string, scope: Scope): string {
  let value = given
  if (/[(\\]/.test(value)) {
    value = resolveVariables(plainCss(value), scope.variables)
    checkReferences(value)
    value = value.replace(urlReference, (_, id: string) => `url(#${scope.ids.refer(id)})`)
  }
  if (paints.has(property)) return scope.inMask ? value : scope.theming.paint(value.trim())
  if (fractions.has(property)) return rounded(value, 3)
  if (!geometry.has(property)) return value
  // The errors of relative steps add up along a path.
  const isRelative = property === 'd' && /[mlcsqta]/.test(value)
  return rounded(value, scope.places + (isRelative ? 3 : 0))
}

function rounded(numbers: string, places: number): string {
  return numbers.includes('.') ? numbers.replace(decimal, (number) => roundedNumber(number, places)) : numbers
}

function roundedNumber(number: string, places: number): string {
  const unit = 10 ** places
  return `${Math.round(+number * unit) / unit}`
}
