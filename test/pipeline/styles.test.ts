import { transformSync } from 'esbuild'
import { expect, test } from 'vitest'
import { Project } from '../support/project.ts'

/** The rules of a sheet, apart from its white space, comments and optional quotes. */
const rules = (...lines) => transformSync(lines.join('\n'), { loader: 'css', minifyWhitespace: true }).code.trim()

const styled = (files) =>
  new Project({ 'lessons/a.md': '# A', 'showwork.config.ts': "export default { css: 'look/own.css' }", ...files })

test("the sheets, fonts and pictures that the config's css names are published, and followed when they change", () => {
  const untouched =
    '/* url(gone.png) */ a::after { content: "url(gone.png)"; mask: url(#m), url(data:image/gif,), url(/top.png) }'
  const project = styled({
    'look/own.css': `@import "parts/type.css" screen;\nbody { background: url( '../paper.svg' ) }\n${untouched}`,
    'look/parts/type.css': '@import url(../own.css); @font-face { src: url(my%20font.woff2?#old) }',
    'look/parts/my font.woff2': 'font',
    'paper.svg': '<svg/>',
  }).build()
  expect(project.read('site/_showwork/custom.css')).toBe(
    rules(
      ...['@media screen {', ' @font-face { src: url("custom/look/parts/my%20font.woff2?#old") }', '}'],
      ...['body { background: url("custom/paper.svg") }', untouched],
    ),
  )
  expect(project.files('site/_showwork/custom')).toEqual({ 'look/parts/my font.woff2': 'font', 'paper.svg': '<svg/>' })

  project.write('look/parts/type.css', 'h1 { color: red }')
  expect(project.build().read('site/_showwork/custom.css')).toContain('color:red')
  expect(project.files('site/_showwork/custom')).toEqual({ 'paper.svg': '<svg/>' })
})

test('one that is missing or private is an error at its line', () => {
  const said = styled({
    'look/own.css': '@import "../.env";\na { background: url(gone.png) }',
    '.env': 'KEY=1',
  }).fails()
  expect(said).toMatch(/look\/own.css:1.* is a dot-file/)
  expect(said).toMatch(/look\/own.css:2.*There is no file `look\/gone.png`/)
})

test("an import keeps its conditions, and another host's stays above all rules", () => {
  const project = styled({
    'look/own.css': '@import "a.css" layer(x) supports(display: grid) screen;\n@import url(https://example.org/f.css);',
    'look/a.css': 'a { background: url(a\\ b.png) }',
    'look/a b.png': '',
  }).build()
  expect(project.read('site/_showwork/custom.css')).toBe(
    rules(
      ...['@import url(https://example.org/f.css);', '@media screen {', '@supports (display: grid) {', '@layer x {'],
      ...['a { background: url("custom/look/a%20b.png") }', '}', '}', '}'],
    ),
  )
})

test('an error in an imported sheet, or after a byte order mark and CRLF, has its own file and line', () => {
  const said = styled({
    'look/own.css': '\ufeff@import "b.css";\r\n@import "none.css";\r\n',
    'look/b.css': 'é {}\n\nb { --paper: url("../.secret.png") }',
    '.secret.png': '',
  }).fails()
  expect(said).toMatch(/look\/own.css:2.*There is no file `look\/none.css`/)
  expect(said).toMatch(/look\/b.css:3.* is a dot-file/)
})

test('an import after a rule is inlined where it stands, and what follows it keeps its line', () => {
  const own =
    'é { color: red } @import "b.css";\r\nc { color: red }\n@import "d.css" print; @import "//example.org/f.css";'
  const project = styled({ 'look/own.css': own, 'look/b.css': 'b { color: red }', 'look/d.css': 'd { color: red }' })
  expect(project.succeeds(['build']).stderr).not.toMatch(/warning/)
  expect(project.read('site/_showwork/custom.css')).toBe(
    '@import"//example.org/f.css";é{color:red}b{color:red}c{color:red}@media print{d{color:red}}',
  )
  project.write('look/own.css', `${own}\ne { background: url(gone.png) }`)
  expect(project.fails()).toMatch(/^look\/own.css:4.*There is no file `look\/gone.png`/m)
})

test.each(['a { color: red }\n/* open', 'a { color: red'])('what is left open ends with the sheet: %j', (css) => {
  expect(styled({ 'look/own.css': css }).build().read('site/_showwork/custom.css')).toBe('a{color:red}')
})

test('an import inside a rule gets a warning, and a sheet that cannot be parsed an error', () => {
  const project = styled({ 'look/own.css': '@media print {\n@import "b.css"; }', 'look/b.css': 'b { color: blue }' })
  expect(project.succeeds(['build']).stderr).toMatch(/look\/own.css:2.*warning: This `@import` is ignored/)
  project.write('look/own.css', 'a { color: red }\nb { color: red \\\n }')
  expect(project.fails()).toMatch(/look\/own.css:2.*error: This CSS cannot be read/)
})

test('several sheets keep their order and their licence comments, and no path is published', () => {
  const project = styled({
    'showwork.config.ts': "export default { css: ['z.css', 'look/own.css'] }",
    'z.css': '/*! By Asha */ a { color: red }',
    'look/own.css': 'a::after { content: "→" }',
  }).build()
  expect(project.read('site/_showwork/custom.css')).toBe('/*! By Asha */a{color:red}a::after{content:"→"}')
})
