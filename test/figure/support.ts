import { isMistake } from '../../build/diagnostic/mistake.ts'
import { drawFigure } from '../../build/figure/drawing.ts'

export const svg = (body, root = '') => `<svg viewBox="0 0 10 10"${root}>${body}</svg>`

export function draw(source, name = 'f', options = {}) {
  const warnings = []
  const figure = drawFigure(name, source, options, (message) => warnings.push(message))
  return { ...figure, warnings }
}

/** The cause and remedy of the mistake that `run` throws. */
export function mistakeOf(run) {
  try {
    run()
  } catch (thrown) {
    if (isMistake(thrown)) return `${thrown.message} ${thrown.remedy}`
    throw thrown
  }
  throw new Error('Nothing was thrown.')
}

export const textsOf = (markup) => [...markup.matchAll(/>([^<\n]+)<\/(?:text|tspan)>/g)].map((match) => match[1])
