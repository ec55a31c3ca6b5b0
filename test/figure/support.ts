import { drawFigure } from '../../build/figure/drawing.ts'

export const svg = (body, root = '') => `<svg viewBox="0 0 10 10"${root}>${body}</svg>`

export function draw(source, name = 'f', options = {}) {
  const warnings = []
  const figure = drawFigure(name, source, options, (message) => warnings.push(message))
  return { ...figure, warnings }
}

export const textsOf = (markup) => [...markup.matchAll(/>([^<\n]+)<\/(?:text|tspan)>/g)].map((match) => match[1])
