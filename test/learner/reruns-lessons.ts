// Lessons whose inputs have the given defaults. Each shows whatever an earlier run in its worker could have left.
import { cell } from '../support/markdown.ts'
import { interactive } from './support.ts'

export const defaults = { n: 3, k: 2 }
export const ranges = { n: [1, 5], k: [1, 4] }

const ask = (key, values) =>
  `const ${key} = input('${key}', ${values[key]}, { min: ${ranges[key][0]}, max: ${ranges[key][1]} })`
const places = ['::input[n]', '::input[k]']

/** `code` leaves something behind at some settings, and `seen` would show it. */
const leaving = (code, seen) => (values) =>
  interactive(
    ...places,
    cell(ask('n', values), ask('k', values), `console.log(n, k, ${seen})`, `if (n % 2 === 0) { ${code} }`),
  )

const dots =
  "figure('dots', { marks: [Plot.dot([1, n, k], { x: (d) => d, y: (d) => d, fill: 'red' })] }, { alt: 'Dots' })"

export const lessons = {
  pure: (values) =>
    interactive(
      ...places,
      cell(
        "import { next } from './_counter.ts'",
        "const rows = await readCsv('rows.csv'), json = await readJson('data.json'), random = rng(1)",
        "figure('jitter', { marks: [Plot.dot(rows, { x: 'a', y: (row) => row.b + random.random() })] }, { alt: 'Jitter' })",
      ),
      cell(
        ask('n', values),
        ask('k', values),
        'rows[0].a += n, rows.reverse().push({ a: k, b: 0 }), json.list.push(n)',
        'console.log(next(), next(), json, Math.random(), random.randint(1, 1000), RegExp.$1 === "left")',
        "void /(left)/.test('left')",
        "console.count(), console.group(), console.info = () => {}, setInterval(() => console.log('late'), 60_000)",
        'setTimeout(() => { globalThis.late = true }, 5000), new Promise(() => {})',
        'table(rows)',
        dots,
      ),
      cell('//| error: true', 'if (n > 2) throw new RangeError(`Too many: ${n}`)', 'missing(k)'),
    ),
  global: leaving('globalThis.runs = (globalThis.runs ?? 0) + 1', 'globalThis.runs'),
  prototype: leaving('Array.prototype.last = n, Math.imul = () => -1', '[].last, Math.imul(n, k)'),
  iterator: leaving('Object.getPrototypeOf([].values()).mark = n', '[].values().mark'),
  listener: leaving(
    "globalThis.addEventListener?.('left', () => console.log('heard'))",
    "void globalThis.dispatchEvent?.(new Event('left'))",
  ),
  marks: leaving("performance.mark('left')", "performance.getEntriesByName('left').length"),
  plot: (values) =>
    interactive(
      ...places,
      cell(ask('n', values), ask('k', values), dots, 'if (n % 2 === 0) Plot.Dot.prototype.render = () => null'),
    ),
  cached: (values) =>
    interactive(
      ...places,
      cell(ask('k', values), 'const random = rng(1), rows = [{ a: 1 }, { a: 2 }]', 'let total = 0'),
      cell(
        '//| cache: true',
        ask('n', values),
        'const own = rng(2), draws = Float64Array.from({ length: n }, () => random.random() + own.random() + Math.random())',
        'const picked = new Map([[n, rows[n % 2]]]), scaled = (x: number) => x * draws[0]',
        'total += n, console.count()',
      ),
      cell(
        'draws[0] += k, console.count()',
        'console.log(total, scaled(k), rows.indexOf(picked.get(n)), random.random(), own.random(), Math.random())',
      ),
    ),
  cachedChain: (values) =>
    interactive(
      ...places,
      cell("import { shared } from './source.md'", ask('n', values), 'shared.list.push(n), shared.day.setUTCMonth(n)'),
      cell('//| cache: true', 'class Item { static made = 0; id = ++Item.made }', 'const ids = [new Item().id, n]'),
      cell('//| cache: true', 'const same = ids, pair = { ids, doubled: ids.map((id) => 2 * id) }'),
      cell(ask('k', values), 'ids.push(k), console.log(shared, same === ids, pair, new Item())'),
    ),
  // At their defaults these cached cells change nothing above, so the build cannot refuse them.
  cachedClosure: (values) =>
    interactive(
      ...places,
      cell(ask('n', values), 'const count = ((at) => () => ++at)(0)'),
      cell(...(values.n === defaults.n ? ['//| cache: true'] : []), 'if (n !== 3) count()'),
      cell(ask('k', values), 'console.log(count(), k)'),
    ),
  cachedData: (values) =>
    interactive(
      ...places,
      cell(ask('n', values), 'const bytes = new Uint8Array(2)'),
      cell(...(values.n === defaults.n ? ['//| cache: true'] : []), 'if (n !== 3) bytes[0] = n'),
      cell(ask('k', values), 'console.log(bytes[0], k)'),
    ),
}

export const files = {
  'lessons/_counter.ts': 'let count = 0\nexport const next = () => ++count',
  'lessons/source.md': cell('export const shared = { list: [0], day: new Date(0) }'),
  'lessons/rows.csv': 'a,b\n1,2\n3,4\n5,7\n',
  'lessons/data.json': '{ "list": [0] }',
}
