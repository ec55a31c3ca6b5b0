import { expect, test } from 'vitest'
import { withSteadyShapes } from '../../scripts/steady-shapes.ts'

test('only literals that start with a spread are changed', () => {
  const untouched = 'const {...rest} = a; ({...rest} = a); f(...a, [...a], {b, ...a}, "{...a}");'
  expect(withSteadyShapes(`${untouched} x = {...a, b: {...c}}`).toString()).toBe(
    `${untouched} x = {...null,...a, b: {...null,...c}}`,
  )
})
