import { runInThisContext } from 'node:vm'
import { expect, test } from 'vitest'
import { compile } from '../../../build/executor/compile/compile.ts'
import { annotateForReaders } from '../../../build/executor/compile/rewrite/watch.ts'

/** What a cell puts in `out` when its loops are watched, and report at every turn. */
async function watched(code) {
  const out = []
  const compiled = compile([{ code }], { annotate: annotateForReaders })
  const runtime = new Proxy({}, { get: (_, name) => (name === 'turned' ? () => 1 : (value) => value) })
  await runInThisContext(`(out) => ${compiled.code}`)(out)(runtime)
  return out
}

test.each([
  ['a: b: for (const i of [0, 1, 2]) for (;;) { if (i > 1) break b; out.push(i); continue a }', [0, 1]],
  ['if (false) for (;;) break; else out.push(1)', [1]],
  ['if (true) for (const i of [0, 1]) if (i) out.push(1); else out.push(2); else out.push(3)', [2, 1]],
  ['let i = 0; do do i++; while (i % 2); while (i < 5); out.push(i)', [6]],
  ['let i = 0; while (i++ < 3); out.push(i)', [4]],
  ['const all = []; for (let i = 0; i < 2; i++) all.push(() => i); out.push(all[0](), all[1]())', [0, 1]],
  ['function* count() { for (let i = 0; ; i++) yield i }; const [a, b] = count(); out.push(a, b)', [0, 1]],
  ['for await (const i of [Promise.resolve(1), 2]) out.push(i)', [1, 2]],
  [
    'class A { a = (() => { for (;;) return 1 })(); get b() { for (const k in this) return k } }; out.push(new A().b)',
    ['a'],
  ],
  ["try { for (;;) throw 'a' } catch (thrown) { out.push(thrown) }", ['a']],
])('watching the loops of %j changes no result', async (code, expected) => {
  expect(await watched(code)).toEqual(expected)
})
