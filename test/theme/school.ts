import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { lookup } from 'mrmime'
import { cell, frontMatter, lesson } from '../support/markdown.ts'

const long = 'unbroken'.repeat(12)
const columns = Array.from({ length: 12 }, (_, i) => `column_${i}`)

/** A project with every kind of page and block. */
export const school = {
  'showwork.config.ts': `export default {
    title: 'A school with quite a long name', description: 'Lessons that were run.', repo: 'https://github.com/owner/school', css: 'own.css',
  }`,
  'own.css': 'h1 { font-weight: 500 }',
  'lessons/words/index.md': lesson(frontMatter('title: Words', 'description: Counting words.'), 'Start anywhere.'),
  'lessons/words/blocks.md': fs.readFileSync(new URL('../fixtures/every-block.md', import.meta.url), 'utf8'),
  'lessons/words/more/results.md': lesson(
    frontMatter('title: Results', 'description: What came of it.', 'level: Class 8', 'minutes: 5'),
    '## Accuracy',
    'The filter gets {{share}} of {{mails}} messages right. 我们用机器学习识别邮件。',
    cell('// hide', "const quokka = 8000; record('mails', quokka, ',')"),
    cell('//| code-fold: true', "record('share', 0.942, '.1%')"),
  ),
  'lessons/words/wide.md': lesson(
    `# Wide ${long}`,
    `## ${long}`,
    `A word ${long}, \`${long}\`, https://example.org/${long} and $\\frac{${long}}{2}$.`,
    `$$${columns.map((name) => `\\text{${name.replace('_', ' ')}}`).join(' + ')}$$`,
    `| ${columns.join(' | ')} |\n${'|---'.repeat(12)}|\n| ${columns.join(' | ')} |`,
    `:::note\n- ${long}\n\n${cell(`record('${long}', '${long}')`, `console.log('${long}')`)}\n:::`,
    '## Raw',
    '<svg width="900" height="20" role="img" aria-label="A bar"><rect class="bar" width="900" height="20"/></svg>',
  ),
  'lessons/गणित/गिनती.md': lesson(
    frontMatter('lang: hi', 'minutes: 4'),
    '# गिनती सीखें',
    '## शून्य',
    'हर गिनती शून्य से शुरू होती है।',
    '## एक',
  ),
  'lessons/hisab/ginti.md': lesson(
    frontMatter('lang: ur'),
    '# گنتی',
    'ہر گنتی {{start}} سے شروع ہوتی ہے، یعنی $x - 1$ اور `f(x)`۔',
    ':::tip\nآہستہ گنیں۔\n:::',
    cell("record('start', -1)", "console.log('ready!')"),
  ),
}

/** Serves `folder` under `prefix` as a static host does, with 404.html for any address that is missing. */
export async function serve(folder, prefix, headers = {}) {
  const server = http.createServer((request, response) => {
    const address = decodeURIComponent(new URL(request.url, 'http://localhost').pathname)
    const file = path.join(folder, address.slice(prefix.length))
    const found = address.startsWith(prefix) && fs.existsSync(file) && fs.statSync(file).isFile()
    response.writeHead(found ? 200 : 404, { 'content-type': found ? lookup(file) : 'text/html', ...headers })
    response.end(fs.readFileSync(found ? file : path.join(folder, '404.html')))
  })
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening))
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, close: () => server.close() }
}
