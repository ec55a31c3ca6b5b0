import fc from 'fast-check'
import { parseHTML } from 'linkedom'
import { describe, expect, test } from 'vitest'
import { filesOf, page, rendered } from './sample-site.ts'

const select = (text, selector) => [...parseHTML(text).document.querySelectorAll(selector)]
const hrefs = (text, selector) => select(text, selector).map((link) => link.getAttribute('href'))
const course = (size) => Array.from({ length: size }, (_, i) => page(`c/lesson-${i}`))

function changed(before, after) {
  const keys = new Map(before.map((file) => [file.path, file.key]))
  return after.filter((file) => keys.get(file.path) !== file.key).map((file) => file.path)
}

describe('pages', () => {
  test('every folder has a page, and every page says what made it', () => {
    const site = rendered([page('a'), page('c/unit/b')])
    const pages = Object.keys(site).filter((path) => path.endsWith('.html'))
    expect(pages.sort()).toEqual([
      '404.html',
      '_print.html',
      'a.html',
      'c/_print.html',
      'c/index.html',
      'c/unit/b.html',
      'c/unit/index.html',
      'index.html',
    ])
    for (const path of pages) expect(site[path].slice(0, 300)).toContain('<meta name="generator" content="Showwork">')
  })

  test('a project without lessons has a home page', () => {
    expect(rendered([])['index.html']).toContain('<h1>Lessons</h1>')
  })

  test("a course page has the author's text, then each lesson's description, level and minutes", () => {
    const lesson = page('c/a', { description: 'Counting words.', level: 'Class 8', minutes: 20 })
    const [main] = select(rendered([page('c/index', { text: 'Welcome.' }), lesson])['c/index.html'], 'main')
    expect(main.textContent).toMatch(/Welcome\..*Title of c\/a.*Counting words\..*Class 8.*20 min/)
  })

  test('a folder without a title is called by its name, and the home page by the site’s', () => {
    const site = rendered([page('first-steps/a'), page('index', { title: 'index' })], { title: 'School' })
    expect(site['first-steps/index.html']).toContain('<h1>First steps</h1>')
    expect(site['index.html']).toContain('<h1>School</h1>')
  })

  test("the author's 404.md replaces ours, and is listed nowhere", () => {
    const { '404.html': own, ...rest } = rendered([page('404', { text: 'Lost?' })], { url: 'https://example.org' })
    expect(own).toContain('Lost?')
    expect(Object.values(rest).join()).not.toMatch(/404\.html|Lost\?/)
  })

  test('a course with exercises or quizzes has a practice page', () => {
    const site = rendered([page('c/unit/a', { practice: [{ kind: 'quiz', id: 'q1', title: 'Why?' }] }), page('d/a')])
    expect(hrefs(site['c/_practice.html'], '[data-practice] a')).toEqual(['unit/a.html#q1'])
    expect(hrefs(site['c/unit/a.html'], '.practice-link')).toEqual(['../_practice.html'])
    expect(site).not.toHaveProperty(['d/_practice.html'])
  })

  test('a draft is marked, and stays out of search and the sitemap', () => {
    const site = rendered([page('a'), page('b', { draft: true })], { url: 'https://example.org' })
    expect(select(site['index.html'], '[data-lesson=b] .draft')).toHaveLength(1)
    expect(select(site['b.html'], 'main header .draft')).toHaveLength(1)
    expect(site['sitemap.xml'] + site['_showwork/search/0.js']).not.toContain('b.html')
  })

  test('the sitemap and the social tags have full addresses', () => {
    const site = rendered([page('पाठ/a&b', { description: 'About.' })], {
      url: 'https://example.org/x',
      title: 'School',
    })
    const folder = `https://example.org/x/${encodeURIComponent('पाठ')}/`
    expect(site['sitemap.xml'].match(/(?<=<loc>)[^<]+/g)).toEqual([
      'https://example.org/x/',
      folder,
      `${folder}a%26b.html`,
    ])
    const tags = select(site['पाठ/a&b.html'], '[property]').map((tag) => [
      tag.getAttribute('property'),
      tag.getAttribute('content'),
    ])
    expect(Object.fromEntries(tags)).toMatchObject({
      'og:url': `${folder}a%26b.html`,
      'og:description': 'About.',
      'og:site_name': 'School',
    })
    expect(rendered([])).not.toHaveProperty(['sitemap.xml'])
  })

  test.each([
    ['https://github.com/o/r', 'https://github.com/o/r/edit/main'],
    ['https://github.com/o/r.js/', 'https://github.com/o/r.js/edit/main'],
    ['https://github.com/o/r.git', 'https://github.com/o/r/edit/main'],
    ['https://github.com/o/tree/tree/next/school', 'https://github.com/o/tree/edit/next/school'],
    ['https://gitlab.com/o/team/r/-/tree/next', 'https://gitlab.com/o/team/r/-/edit/next'],
    ['https://codeberg.org/o/r', 'https://codeberg.org/o/r/_edit/main'],
  ])('the edit link for %s', (repo, start) => {
    expect(hrefs(rendered([page('a b')], { repo })['a b.html'], '.edit')).toEqual([`${start}/lessons/a%20b.md`])
  })

  test("an author's words stay text", () => {
    const text = '"></title></style><img src=x>'
    const practice = [{ kind: 'quiz', id: text, title: text }]
    const lesson = page('c/a', { title: text, description: text, level: text, practice })
    const site = rendered([lesson], { title: text, description: text, css: `/*${text}*/` })
    for (const path of ['index.html', 'c/index.html', 'c/a.html', 'c/_practice.html', '404.html']) {
      expect(select(site[path], 'img'), path).toEqual([])
    }
  })

  test('the language switch names each language in its own words, or else by its tag', () => {
    const text = rendered([page('a', { languages: ['en', 'hi', 'zh-yue'] })])['a.html']
    expect(select(text, '.languages [lang]:is(button)').map((choice) => choice.textContent)).toEqual([
      'English',
      'हिन्दी',
      'zh-yue',
    ])
  })

  test('generated pages speak the language of their lessons', () => {
    const site = rendered([
      page('h/a', { lang: 'hi', languages: ['hi'] }),
      page('u/a', { lang: 'ur', languages: ['ur'] }),
    ])
    expect(site['h/index.html']).toMatch(/<html lang="hi">.*अगला/)
    expect(site['u/index.html']).toContain('<html lang="ur" dir="rtl">')
    expect(site['u/a.html']).toContain('<span lang="en" dir="ltr">Previous</span>')
  })
})

describe('order', () => {
  test('is `order`, then file names as people sort them', () => {
    const ids = ['z', 'y', '2', '010', 'a', 'a-b', 'B', 'éa', 'f9', 'f10', 'पाठ-२', 'पाठ-१०']
    const pages = ids.map((id) => page(id, { order: { z: -1, y: 5 }[id] })).reverse()
    const listed = select(rendered(pages)['index.html'], '.lessons a')
    expect(listed.map((link) => link.dataset.lesson)).toEqual(ids)
  })

  test('previous and next walk through nested folders, and stop at the end of the course', () => {
    const site = rendered(['c/1', 'c/2/a', 'c/3', 'd/1'].map((id) => page(id)))
    expect(hrefs(site['c/1.html'], '.pager a')).toEqual(['index.html', '2/index.html'])
    expect(hrefs(site['c/2/a.html'], '.pager a')).toEqual(['index.html', '../3.html'])
    expect(hrefs(site['c/3.html'], '.pager a')).toEqual(['2/a.html'])
  })

  test('the sidebar of a long course shows the stretch around the lesson', () => {
    const text = filesOf(course(2000))
      .find((file) => file.path === 'c/lesson-1000.html')
      .content()
    const around = Array.from({ length: 11 }, (_, i) => `lesson-${995 + i}.html`)
    expect(hrefs(text, '.course-nav li a')).toEqual(['index.html', ...around, 'index.html'])
    expect(select(text, '.course-nav .more')[0].textContent).toBe('All lessons')
  })
})

describe('keys', () => {
  test('are made without reading an article', () => {
    const pages = course(3).map((lesson) => ({ ...lesson, article: () => expect.unreachable() }))
    expect(filesOf(pages).length).toBeGreaterThan(3)
  })

  test('a prose edit changes its page, the print edition and one search file', () => {
    const pages = course(200)
    const edited = pages.with(7, page('c/lesson-7', { text: 'Other words.' }))
    expect(changed(filesOf(pages), filesOf(edited))).toEqual([
      'c/lesson-7.html',
      'c/_print.html',
      expect.stringMatching(/search\/\d+\.js$/),
    ])
  })

  test('a new lesson changes only the pages near it', () => {
    const pages = course(200)
    expect(changed(filesOf(pages), filesOf([...pages, page('c/lesson-100b')])).length).toBeLessThan(16)
  })

  test('an equal key means equal content, whatever was edited and however the pages are ordered', () => {
    const maybe = (...values) => fc.constantFrom(undefined, ...values)
    const fields = fc.record(
      {
        text: fc.constantFrom('x', 'y'),
        title: fc.constantFrom('A', 'B', 'index'),
        titleTranslations: maybe({ hi: 'क' }, { hi: 'ख' }),
        description: maybe('D', 'E'),
        order: maybe(1, 2),
        level: maybe('L'),
        minutes: maybe(5),
        lang: fc.constantFrom('en', 'hi'),
        languages: fc.constant(['en', 'hi']),
        draft: fc.boolean(),
        practice: fc.constantFrom([{ kind: 'quiz', id: 'q', title: 'Q' }], [{ kind: 'exercise', id: 'q', title: 'R' }]),
      },
      { requiredKeys: [] },
    )
    const id = fc.constantFrom('index', '404', 'a', 'c/index', 'c/a', 'c/b', 'c/u/index', 'c/u/a')
    const config = fc.record({
      title: maybe('T'),
      description: maybe('S'),
      url: maybe('https://example.org'),
      repo: maybe('https://github.com/o/r'),
      css: maybe('a{}', 'b{}'),
    })
    const pagesOf = (lessons) => Object.entries(lessons).map(([name, own]) => page(name, own))
    const property = fc.property(
      fc.dictionary(id, fields),
      id,
      fields,
      config,
      fc.option(config, { freq: 2 }),
      (lessons, edited, edit, first, second) => {
        const before = new Map(filesOf(pagesOf(lessons), first).map((file) => [file.path, file]))
        const pages = pagesOf({ ...lessons, [edited]: { ...lessons[edited], ...edit } }).reverse()
        for (const file of filesOf(pages, second ?? first)) {
          const old = before.get(file.path)
          if (old?.key === file.key) expect(file.content(), file.path).toBe(old.content())
        }
      },
    )
    fc.assert(property, { seed: 1, numRuns: 200 })
  })
})
