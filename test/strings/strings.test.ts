import fs from 'node:fs'
import { expect, test } from 'vitest'
import { direction } from '../../build/strings/direction.ts'
import { strings } from '../../build/strings/strings.ts'

const folder = new URL('../../build/strings/', import.meta.url)
const blanks = (words) =>
  Object.fromEntries(Object.entries(words).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()]))

test.each(fs.readdirSync(folder).filter((name) => name.endsWith('.json')))('%s is complete and in use', (name) => {
  const words = JSON.parse(fs.readFileSync(new URL(name, folder), 'utf8'))
  expect(blanks(words)).toStrictEqual(blanks(strings({ lang: 'en' })))
  expect(strings({ lang: name.replace('.json', '') })).toEqual(words)
})

test('the source names every key', () => {
  const source = new URL('..', folder)
  const files = fs.readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.ts'))
  const words = new Set(files.flatMap((name) => fs.readFileSync(new URL(name, source), 'utf8').match(/\w+/g)))
  expect(Object.keys(strings({ lang: 'en' })).filter((key) => !words.has(key))).toEqual([])
})

test('a regional tag falls back to its language, and an unknown one to English', () => {
  expect(['hi-IN', 'HI', 'fr', 'constructor'].map((lang) => strings({ lang }).next)).toEqual([
    'अगला',
    'अगला',
    'Next',
    'Next',
  ])
})

test('direction follows the script', () => {
  expect(['ar', 'ur-IN', 'pa-Arab'].map(direction)).toEqual(['rtl', 'rtl', 'rtl'])
  expect(['hi', 'arn', 'sd-Deva'].map(direction)).toEqual(['ltr', 'ltr', 'ltr'])
})
