import { DOMParser } from 'linkedom/worker'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import { expect, test } from 'vitest'
import { withDefaults } from '../../build/lesson/settings.ts'
import { patched } from '../../scripts/patches.ts'

test('tests get the patched linkedom, which keeps no listeners', () => {
  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml')
  const heard = []
  document.documentElement.addEventListener('ping', (event) => heard.push(event))
  document.documentElement.dispatchEvent(new document.defaultView.Event('ping'))
  expect(heard).toEqual([])
})

test('tests get the patched micromark through remark-parse', () => {
  const fields = []
  function tokenize(_effects, _ok, nok) {
    fields.push(...Object.keys(this))
    return nok
  }
  const extension = { text: { ['@'.charCodeAt(0)]: { tokenize } } }
  unified().use(remarkParse).data('micromarkExtensions', [extension]).parse('@')
  expect(fields).toContain('_gfmTableDynamicInterruptHack')
})

test('tests get the source with steady shapes', () => {
  expect(String(withDefaults)).toContain('...null,')
})

test('a patch whose code has moved is an error, and other files are left alone', () => {
  expect(() => patched('node_modules/linkedom/esm/shared/matches.js', 'export {}')).toThrow('no longer has')
  expect(patched('node_modules/other/worker.js', 'export {}')).toBe('export {}')
})
