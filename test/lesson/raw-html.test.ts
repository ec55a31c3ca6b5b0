import fc from 'fast-check'
import { parse } from 'parse5'
import { describe, expect, test } from 'vitest'
import { render } from '../render/render.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { faults, read } from './read.ts'

/** As `severity line:column message`. */
const reported = async (text) =>
  (await read(text)).diagnostics.map(
    ({ severity, place, message }) => `${severity} ${place.line}:${place.column} ${message}`,
  )

describe('raw HTML', () => {
  test.each([
    ['The <title> tag names a page.', '1:5 `<title>` is read as HTML, and would swallow'],
    ['A <textarea> takes lines.', '1:3 `<textarea>` is read as HTML, and would swallow'],
    ['Open with <script>.\n\nClose with </script>.', '1:11 `<script>` is read as HTML, and would swallow'],
    ['<style> holds CSS.', '1:1 `<style>` is read as HTML, and would swallow'],
    ['<plaintext>', '1:1 `<plaintext>` is read as HTML, and would swallow'],
    ['<iframe src="https://a.org" />', '1:1 `<iframe src="https://a.org" />` is read as HTML, and would swallow'],
    ['# The <TITLE> tag', '1:7 `<TITLE>` is read as HTML, and would swallow'],
    ['<div class="box">', '1:1 `<div class="box">` is read as HTML and is not closed'],
    ['A <template> is inert.', '1:3 `<template>` is read as HTML and is not closed'],
    ['Use <b> for bold.', '1:5 `<b>` is read as HTML and is not closed'],
    ['If a<b and c>d.', '1:5 `<b and c>` is read as HTML and is not closed'],
    ['<a name="x">', '1:1 `<a name="x">` is read as HTML and is not closed'],
    ['Each <li> is an item.', '1:6 `<li>` is read as HTML and is not closed'],
    ['| a |\n|-|\n| <table> |', '3:3 `<table>` is read as HTML and is not closed'],
    ['> <details>\n> <summary>a</summary>', '1:3 `<details>` is read as HTML and is not closed'],
    ['<div>\n<a href="x>a</a>\n</div>', '2:1 `<a` starts a tag that never ends'],
    ['<div></div><a href="x"', '1:12 `<a` starts a tag that never ends'],
    [':::note\n<li>a</li>\n\n:::', '2:1 `<li>` is read as HTML, and could end the item'],
    ['| a |\n|-|\n| <td> |', '3:3 `<td>` is read as HTML, and could end the item, cell'],
    ['</div>', '1:1 `</div>` closes nothing here'],
    ['a </main> b', '1:3 `</main>` closes nothing here'],
    ['<div></div></article>', '1:12 `</article>` closes nothing here'],
    [':::note\n</div>\n\n:::', '2:1 `</div>` closes nothing here'],
    ['An Array<string> holds names.', '1:9 `<string>` is read as HTML, so readers would not see it'],
    ['<p>An Array<T></p>', '1:12 `<T>` is read as HTML, so readers'],
    [':::tip[Set<name>]\n:::', '1:11 `<name>` is read as HTML, so readers'],
    ['a[^n]\n\n[^n]: Promise<void>', '3:14 `<void>` is read as HTML, so readers'],
    ['The <body> and a <title>x</title>', '1:5 `<body>` is read as HTML, so readers'],
    ['Start with <!DOCTYPE html>.', '1:12 `<!DOCTYPE html>` is read as HTML, so readers'],
    ['Write <?php echo 1 ?> there.', '1:7 `<?php echo 1 ?>` is read as HTML, so readers'],
  ])('%j is an error that points to backticks', async (text, message) => {
    const whole = lesson(text, 'More.')
    expect((await reported(whole))[0]).toContain(`error ${message}`)
    expect((await faults(whole))[0]).toContain('put it between backticks')
  })

  test.each([
    [':::note\n<div>\n\n:::\n\n</div>', [2, 6]],
    ['- <div>a\n- b</div>', [1, 2]],
    ['<div>\n\n> a\n>\n> </div>', [1, 5]],
    [':::quiz\n<div>\n\n- [x] a\n- [ ] b\n\n</div>\n\n:::', [2, 7]],
  ])('in %j an element crosses a block, and both its tags are named', async (text, lines) => {
    expect((await read(text)).diagnostics).toMatchObject(lines.map((line) => ({ severity: 'error', place: { line } })))
  })

  test.each(['The <span> tag.', 'The <img> tag.', 'The <p> tag.', 'End with </b>.', '<div><span class="a">b</div>'])(
    '%j harms no layout, and gets a warning',
    async (text) => expect(await reported(lesson(text, 'More.'))).toEqual([expect.stringMatching(/^warning 1:/)]),
  )

  test.each([
    'H<sub>2</sub>O, <kbd>Ctrl</kbd>, a<br>b<br/>c</br>d<wbr>, <img src="https://a.org/a.png"></img>',
    '<details>\n<summary>A</summary>\n\n- b\n\n```ts\n1\n```\n\n</details>',
    '<details><summary>A</summary>\n\nThe end.</details>',
    'Why? <details><summary>A</summary>b</details> So.',
    '<p align="center">\n\n**a**\n\n</p>',
    '<p>a<p>b',
    '<ul><li>a<li>b</ul> <dl><dt>a<dd>b</dl>',
    '<table>\n<tr><td>\n\n*a*\n\n<td>b\n</table>',
    '| a |\n|-|\n| <ul><li>a<li>b</ul> c<p>d |',
    '<font color="red">a\n\nb</font>',
    '<b><i>a</b></i> **<u>b**</u>',
    '<h3>a</h2>',
    '<script>\nif (a <b) write("</div>")\n\n</script>',
    '<textarea>\n<div>\n\n</textarea>',
    '<noscript>\n\nTurn it *on*.\n\n</noscript>',
    '<?xml version="1.0"?>\n<svg><title>a</title><path d=""/><linearGradient></linearGradient></svg>',
    '<video controls><source src="https://a.org/a.mp4"></video> <my-chart></my-chart>',
    '<select><option>a<option>b</select> <label>Name <input></label> <input type="range">',
    '<script>const mark = "<!--"</script>',
    '<hr>',
    '<style>\n::selection { color: red }\n</style>',
    '<noscript><p>Turn it on.</p></noscript>',
    '`Array<string>`, Array\\<string>, Array&lt;string>, a < b > c, Map<string, number>, <https://a.org>',
  ])('%j is sound', async (text) => expect(await faults(lesson(text, 'More.'))).toEqual([]))

  test('a style sheet that is left open swallows no cell, though a later one closes it', async () => {
    const text = lesson('<style>', cell('// hide', 'SECRET'), '<style></style>')
    expect(await faults(text)).toEqual([expect.stringContaining('3:1 This cell is part of the HTML above it')])
  })

  test('an anchor that closes itself is closed', async () => {
    const page = await render('a <a name="x"/> [b](#x)')
    expect(page.faults).toEqual([])
    expect(page.html).toBe('<p>a <a name="x"></a> <a href="#x">b</a></p>')
  })

  test('whatever builds keeps the page around it, and the text after it', async () => {
    const names = 'div p b a span li ul table td details title textarea svg select main h2 template button'.split(' ')
    const tags = names.flatMap((name) => [`<${name}>`, `</${name}>`])
    const markdown = ['\n', '\n\n', '\n\n', 'text ', '\n- ', '\n> ', '\n## ', '*', '\n\n| a |\n|-|\n| ', '<a href="']
    const leaf = fc.constantFrom(...tags, ...markdown, ...markdown, ...markdown)
    const { nested } = fc.letrec((tie) => ({
      nested: fc
        .array(fc.oneof({ maxDepth: 3 }, leaf, tie('pair'), tie('pair')), { maxLength: 3 })
        .map((parts) => parts.join('')),
      pair: fc
        .tuple(
          fc.constantFrom(...names.map((name) => [`<${name}>`, `</${name}>`]), ['\n\n:::note\n', '\n\n:::\n']),
          tie('nested'),
        )
        .map(([[open, close], inner]) => open + inner + close),
    }))
    const pathTo = (node, text) =>
      node.value?.trim() === text
        ? []
        : node.childNodes
            ?.map((child) => pathTo(child, text))
            .find(Boolean)
            ?.toSpliced(0, 0, node.nodeName)
    let built = 0
    const property = fc.asyncProperty(nested, async (text) => {
      const { html, diagnostics } = await render(lesson(text, 'LAST'))
      if (
        diagnostics.concat((await read(lesson(text, 'LAST'))).diagnostics).some(({ severity }) => severity === 'error')
      )
        return
      built++
      const page = parse(`<!doctype html><div><main><article>${html}</article><footer>FOOT</footer></main></div>`)
      expect(pathTo(page, 'LAST')?.slice(3).join(' ')).toBe('div main article p')
      expect(pathTo(page, 'FOOT')?.slice(3).join(' ')).toBe('div main footer')
    })
    await fc.assert(property, { seed: 1, numRuns: 1000 })
    expect(built).toBeGreaterThan(200)
  })
})

describe('a comment', () => {
  test.each([
    ['Why? <!-- answer:\n\nSECRET\n\n-->', '1:6 This comment does not end in its paragraph'],
    ['Why? <!-- SECRET', '1:6 This comment does not end in its paragraph'],
    ['- Why? <!-- a\n- SECRET -->', '1:8 This comment does not end in its paragraph'],
    ['| a | b |\n|-|-|\n| <!-- a | SECRET --> |', '3:3 This comment does not end in its paragraph'],
    ['Term <!-- a\n: SECRET -->', '1:6 This comment does not end in its paragraph'],
    [
      `${frontMatter('languages: [en, hi]')}\na\n[hi] b <!-- c\n\nSECRET -->`,
      'This comment does not end in its paragraph',
    ],
    ['<div><!-- a\n\nSECRET --></div>', '1:6 This comment is never closed'],
    ['<!--\nOld.\n\n<!-- note -->\n\nSECRET\n-->', '4:1 This comment is inside the one on line 1'],
    ['a <!-- b <!-- c --> SECRET --> d', '1:10 This comment is inside the one on line 1'],
    ['<!-- a\n\nText that is lost.\n\n<!-- b -->', '5:1 This comment is inside the one on line 1'],
    ['<!--\na --> b\n\nSECRET\n-->', '5:1 The comment on line 1 ends before this `-->`'],
    ['<!-- a --> SECRET -->', '1:19 The comment on line 1 ends before this `-->`'],
    ['<!— SECRET —>', '1:1 `<!—` starts no comment'],
    ['a <! -- SECRET -->', '1:3 `<! --` starts no comment'],
    ['a <-- SECRET -->', '1:3 `<--` starts no comment'],
    ['a\n\n    <!-- SECRET -->', '3:1 This comment is indented so far'],
    ['![a <!-- SECRET -->](https://a.org/a.png)', '1:1 A comment in a picture’s text'],
    [`<!-- hide -->\n${cell('SECRET')}`, '1:1 This comment has no effect on the fence below it'],
  ])('%j is refused', async (text, message) => expect(await faults(text)).toEqual([expect.stringContaining(message)]))

  test.each([
    'a <!-- SECRET\nSECRET --> b',
    '<!--\n\nSECRET <div>\n\n-->',
    '<!--- SECRET --->',
    '# a <!-- SECRET -->',
    '<!-- SECRET -->\n\na --> *b*, a <-- b --> c, `<!--`, \\<!--, &lt;!-- and `-->`',
    'a -->',
    `<!-- hide -->\n${cell('// hide', 'SECRET')}`,
  ])('%j is left out', async (text) => {
    const page = await render(text)
    expect(page.faults).toEqual([])
    expect(JSON.stringify([page.article, page.summary])).not.toContain('SECRET')
  })
})
