import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { exportedNotebook, runScript, sourceOf } from '../notebook/support.ts'
import { describeInBrowser } from '../support/browser.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { interactive, press, runEdited, siteOf, valueText } from './support.ts'

const imports = ["import { head, byName } from './_private/prepare.md'", "import { twice } from './helper.ts'"]
const files = {
  'lessons/_private/secret-marks.csv': 'ab,confidential-row',
  'lessons/_private/prepare.md': cell(
    "import fs from 'node:fs' // confidential-code",
    "export const confidentialBytes = new Uint8Array(fs.readFileSync('secret-marks.csv'))",
    'export const head = confidentialBytes.subarray(0, 2)',
    "export const byName = new Map([['</script>', { n: 7n, head }]])",
  ),
  'lessons/helper.ts': 'export const twice = (n: number) => 2 * n',
  'lessons/a.md': interactive('N={{n}}.', cell(...imports, "record('n', twice(head[0]++) + head.buffer.byteLength)")),
}

/** A text, and all that is in Base64 in it, gzipped or not, at any depth. */
function decoded(text) {
  const inner = [...text.matchAll(/(?<=["'])[A-Za-z\d+/]{8,}=*/g)].map(([base64]) => {
    const bytes = Buffer.from(base64, 'base64')
    return base64.startsWith('H4sI') ? decoded(gunzipSync(bytes).toString()) : bytes.toString()
  })
  return [text, ...inner].join('\n')
}

function expectOnlyTheImports(text, { root }) {
  expect(decoded(text).match(new RegExp(`confidential.{9}|secret-marks|${root}`, 'g'))).toBeNull()
  expect(decoded(text)).toContain('bigint')
}

test('the site and both exports have the imported values, and nothing else of their lesson', () => {
  const project = new Project(files)
  expect(project.succeeds(['build']).stdout).toContain('`byName` of lessons/_private/prepare.md, `head` of')
  const published = Object.entries(project.files('site')).filter(([file]) => file.startsWith('a.'))
  expectOnlyTheImports(published.join(), project)
  const { stdout, script } = runScript(project)
  expect(stdout).toContain('n = 196')
  expectOnlyTheImports(script, project)
  expectOnlyTheImports(exportedNotebook(project).cells.map(sourceOf).join(), project)
})

describeInBrowser('an importer in the browser', (newPage) => {
  const open = siteOf(new Project(files), newPage)

  test('gets a new copy for each run, of only the names that it imports', async () => {
    const page = await open('a')
    const only = page.locator('.cell')
    await runEdited(only, `${imports[0]}\nrecord('n', head[0]++ + ' ' + byName.get('</script>').head[0])`)
    await press(only, 'Run')
    expect(await valueText(page, 'n')).toBe('97 98')
    await page.locator('.cm-content').fill("import { confidentialBytes } from './_private/prepare.md'")
    await press(only, 'Run')
    expect(await only.innerText()).toContain('has no export named confidentialBytes')
  })
})
