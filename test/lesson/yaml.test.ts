import fc from 'fast-check'
import { dump } from 'js-yaml'
import { expect, test } from 'vitest'
import { parseYaml } from '../../build/lesson/syntax/yaml.ts'

const pathsOf = (value, path = []) =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, child]) =>
        Array.isArray(value) ? pathsOf(child, path) : [[...path, key], ...pathsOf(child, [...path, key])],
      )
    : []

test('every key is located where it is typed, in block and in flow style', () => {
  const { table } = fc.letrec((tie) => ({
    table: fc.dictionary(fc.constantFrom('title', 'draft', 'extra'), tie('value'), { noNullPrototype: true }),
    value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(1, 'draft: true\ntitle: a'), tie('table'), tie('list')),
    list: fc.array(tie('value'), { maxLength: 2 }),
  }))
  const property = fc.property(table, fc.integer({ min: -1, max: 2 }), (given, flowLevel) => {
    const source = dump(given, { flowLevel })
    const { data, locateKey } = parseYaml(source)
    expect(data).toEqual(given)
    const places = new Map(pathsOf(given).map((path) => [path.join('.'), locateKey(path)]))
    for (const [path, { line, column }] of places)
      expect(source.split('\n')[line].slice(column, column + 6)).toBe(`${path.slice(-5)}:`)
    expect(new Set([...places.values()].map(({ line, column }) => `${line}:${column}`)).size).toBe(places.size)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})
