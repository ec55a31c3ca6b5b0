import fc from 'fast-check'
import { parseHTML } from 'linkedom'
import { beforeAll, describe, expect, test } from 'vitest'
import { joinParts } from '../../../build/pipeline/writer/parts.ts'
import { linkPages } from '../../../build/theme/link-pages.ts'
import { chapterId, Relocation } from '../../../build/theme/print/relocate.ts'
import { siteFiles } from '../../../build/theme/site-files.ts'
import { Project } from '../../support/project.ts'
import { page, rendered } from '../sample-site.ts'
import { course } from './course.ts'

const texts = (root, selector) => [...root.querySelectorAll(selector)].map((each) => each.textContent.trim())
const values = (root, name) => [...root.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name))

describe('the print edition of a course', () => {
  const project = new Project(course)
  let document = null
  beforeAll(() => {
    document = parseHTML(project.build().page('stats/_print')).document
  })

  test('has the preface, parts and chapters in order, and the course’s page links to it', () => {
    expect(values(document.querySelector('.contents'), 'href')).toEqual([
      '#sw:preface',
      '#1-means',
      expect.stringMatching(/^#1-means\.the-/),
      '#1-means.summary',
      '#1-means.references',
      '#2-inference/index',
      '#2-inference/limits',
      '#2-inference/limits.summary',
      '#2-inference/limits.references',
    ])
    expect(texts(document, '.contents .number')).toEqual(['1', '2'])
    expect(document.querySelectorAll('.contents math')).toHaveLength(1)
    expect(project.page('stats/index')).toContain('href="../stats/_print.html"')
  })

  test('has each id once, and all that refers to one stays in its own chapter', () => {
    const ids = values(document, 'id')
    expect(new Set(ids).size).toBe(ids.length)
    for (const chapter of document.querySelectorAll('[data-chapter]')) {
      const clips = values(chapter, 'clip-path').map((clip) => clip.slice('url(#'.length, -1))
      const notes = [...chapter.querySelectorAll('[data-footnote-ref]')].map((a) => a.getAttribute('href').slice(1))
      const used = [...clips, ...notes, ...values(chapter, 'aria-describedby'), ...values(chapter, 'aria-labelledby')]
      expect(values(chapter, 'id')).toEqual(expect.arrayContaining(used))
    }
    expect(values(document, 'clip-path')).toHaveLength(2)
  })

  test('links inside itself, but for other courses and files', () => {
    const links = values(document.querySelector('main'), 'href')
    const inside = links.filter((href) => href.startsWith('#')).map((href) => decodeURIComponent(href.slice(1)))
    expect(values(document, 'id')).toEqual(expect.arrayContaining(inside))
    expect(links.filter((href) => !href.startsWith('#'))).toEqual([
      'https://example.org/stats/',
      '../other/far.html#away',
    ])
    expect(texts(document, '[href="#2-inference/limits.thm-clt"]')).toEqual(['Theorem 2.1'])
    expect(texts(document, '[href$=".eq-same"]')).toEqual(['Equation 1.1', 'Equation 2.1'])
    expect(values(document.querySelector('main'), 'src')).toEqual(['2-inference/pictures/tall%20one.svg'])
  })

  test('sets answers at the end of their chapter, and controls as their values', () => {
    const [first, second] = document.querySelectorAll('.answers')
    expect(first.textContent).toMatch(/Shift.*Think of sums\..*By linearity\..*This/s)
    expect(texts(second, '.answers > div > .title')).toEqual(['Quiz A'])
    expect(texts(document, '.exercise, .quiz').join()).not.toMatch(/sums|linearity|By Eq/)
    expect(texts(document, '.settings')).toEqual(['Sample size 25'])
    expect(document.querySelector('article :is(input, button, script, textarea, details:not([open]))')).toBeNull()
  })

  test('has no draft or withheld solution, and is neither searched nor indexed', () => {
    expect(project.page('stats/_print')).not.toMatch(/WITHHELD|UNFINISHED/)
    expect(project.page('stats/_print')).toContain('<meta name="robots" content="noindex">')
    const lists = [project.read('site/sitemap.xml'), ...Object.values(project.files('site/_showwork/search'))]
    expect(lists.join()).not.toContain('_print')
  })

  test('after each edit is what a first build would write, even if its file was changed meanwhile', () => {
    project.replace('lessons/stats/1-means.md', 'Add a constant.', 'Add a ünicode constant.')
    expect(project.build().page('stats/_print')).toContain('ünicode')
    project.replace('site/stats/_print.html', 'Means settle', 'Means wander')
    project.replace('lessons/stats/1-means.md', 'Think of sums.', 'Think of totals.')
    expect(project.build().page('stats/_print')).toContain('Means settle')
    project.replace('lessons/stats/2-inference/limits.md', ':::theorem{', ':::theorem\nFirst.\n:::\n\n:::theorem{')
    const patched = project.build().page('stats/_print')
    expect(patched).toContain('>Theorem 2.2</a>')
    project.remove('site')
    expect(project.build().page('stats/_print')).toBe(patched)
  })
})

describe('which folders have an edition', () => {
  /** By edition, its chapters. */
  function editions(...pages) {
    const files = Object.entries(rendered(pages)).filter(([path]) => path.endsWith('_print.html'))
    return Object.fromEntries(files.map(([path, html]) => [path, values(parseHTML(html).document, 'data-chapter')]))
  }

  test('each course, and the lessons outside any', () => {
    expect(editions(page('a'), page('404'), page('c/b'), page('c/unit/d'))).toEqual({
      '_print.html': ['a'],
      'c/_print.html': ['b', 'unit/index', 'unit/d'],
    })
  })

  test('a numbered folder at any depth, with all that it holds', () => {
    expect(editions(page('index', { numbered: true }), page('c/b'))['_print.html']).toEqual(['index', 'c/index', 'c/b'])
    expect(editions(page('c/d/index', { numbered: true }), page('c/d/e'))['c/d/_print.html']).toEqual(['index', 'e'])
  })

  test('none that has only drafts', () => {
    expect(editions(page('c/index'), page('c/a', { draft: true }), page('c/d/e', { draft: true }))).toEqual({})
  })
})

describe('the parts of an edition', () => {
  function edition(pages, read = []) {
    const site = { lang: 'en', languages: ['en'], pages }
    const articleOf = (id) => read.push(id) && pages.find(({ summary }) => summary.id === id).article()
    return siteFiles(site, linkPages(site), articleOf).find(({ path }) => path === 'c/_print.html')
  }
  const joined = (file, earlier) => file.content((parts) => joinParts(parts, earlier))

  test('an edit of one lesson in 200 reads only that lesson', () => {
    const pages = Array.from({ length: 200 }, (_, i) => page(`c/lesson-${i}`))
    const read = []
    joined(edition(pages.with(7, page('c/lesson-7', { text: 'Other words.' })), read), joined(edition(pages)))
    expect(new Set(read)).toEqual(new Set(['c/lesson-7']))
  })

  test('give the same file whatever the last build had', () => {
    const links = ['', '<a href="a.html#top">a</a>', '<a href="d/e.html">é</a>', '<a href="../b.html">b</a>']
    const fields = fc.record({
      text: fc.constantFrom(...links),
      title: fc.constantFrom('One', 'दो'),
      order: fc.nat(2),
      draft: fc.boolean(),
      anchors: fc.subarray(['top']),
      languages: fc.constantFrom(['en'], ['en', 'hi']),
    })
    const pages = fc
      .dictionary(fc.constantFrom('c/index', 'c/a', 'c/b', 'c/d/e', 'c/d/index'), fields)
      .map((byId) => [page('c/kept'), ...Object.entries(byId).map(([id, own]) => page(id, own))])
    const check = (before, changes) => {
      const after = [...new Map([...before, ...changes.slice(0, 2)].map((each) => [each.summary.id, each])).values()]
      const [first, second] = [edition(before), edition(after)]
      fc.pre(first !== undefined && second !== undefined)
      expect(joined(second, joined(first)).content.toString()).toBe(second.content())
    }
    fc.assert(fc.property(pages, pages, check), { seed: 5, numRuns: 200 })
  })
})

describe('moving a lesson into the edition', () => {
  const members = new Map([
    ['c/a', false],
    ['c/d/e', false],
  ])
  const moved = (html) => new Relocation('c/_print', 'c/d/e', members).html(html)

  test.each([
    ['<a href="../a.html?rate=2#x">', '<a href="#a.x">'],
    ['<a href="#top">', '<a href="#d/e">'],
    ['<iframe src="../a.html">', '<iframe src="a.html">'],
    ["<img SRC=x.png srcset='x.png 1x, y.png 2x' loading=lazy>", '<img SRC="d/x.png" srcset="d/x.png 1x, d/y.png 2x">'],
    ['<p style="background:url(&quot;x.png&quot;)">', '<p style="background:url(&quot;d/x.png&quot;)">'],
    ['<label for="f"><input id="f" name="g">', '<label for="d/e.f"><input id="d/e.f" name="d/e.g">'],
    ['<use href="#m" fill="url(#g)"/>', '<use href="#d/e.m" fill="url(#d/e.g)"/>'],
    ['<p title="a > id=b">id="c" url(#d)</p>', '<p title="a > id=b">id="c" url(#d)</p>'],
    ['<textarea><a id="x"></textarea>', '<textarea><a id="x"></textarea>'],
    ['<a href="https://a.org/">A</a>', '<a data-address href="https://a.org/">A</a>'],
    ['<style>#x{color:#abc}</style>', '<style>@scope([data-chapter="d/e"]){#d\\2f e\\2e x{color:#abc}}</style>'],
  ])('%s', (html, expected) => expect(moved(html)).toBe(expected))

  test('a relative URL leads to the same file, and no two lessons share ids', () => {
    const name = fc.constantFrom('a', 'a.b', 'a_2e_b', 'x y', 'गणित', "it's", '50%', 'a#b')
    const id = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => `c/${names.join('/')}`)
    const address = (path) => `https://example.org/r/o/o/t/${path.split('/').map(encodeURIComponent).join('/')}.html`
    const check = (lessonId, otherId, up, file) => {
      const url = `${'../'.repeat(up)}${encodeURIComponent(file)}.png?v=1#f`
      const [, changed] = /src="(.*)"/.exec(new Relocation('c/_print', lessonId, members).html(`<img src="${url}">`))
      expect(new URL(changed, address('c/_print')).href).toBe(new URL(url, address(lessonId)).href)
      expect(chapterId('c/_print', lessonId) === chapterId('c/_print', otherId)).toBe(lessonId === otherId)
      expect(chapterId('c/_print', lessonId)).not.toContain('.')
    }
    fc.assert(fc.property(id, id, fc.nat(3), name, check), { seed: 5 })
  })
})
