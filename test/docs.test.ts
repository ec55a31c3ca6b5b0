import fs from 'node:fs'
import path from 'node:path'
import { slug } from 'github-slugger'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import { expect, test } from 'vitest'
import { Project, repository } from './support/project.ts'

const pages = fs.readdirSync(path.join(repository, 'docs')).filter((name) => name.endsWith('.md'))
const documents = ['README.md', ...pages.map((name) => `docs/${name}`)]

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)]
const nodesOf = (file) =>
  descendants(
    unified()
      .use(remarkParse)
      .parse(fs.readFileSync(path.join(repository, file), 'utf8')),
  )
const textOf = (node) =>
  descendants(node)
    .map(({ value }) => value ?? '')
    .join('')

test('every example lesson builds without a warning, and passes check', () => {
  const examples = documents.flatMap((file) =>
    nodesOf(file)
      .filter(({ type, lang }) => type === 'code' && lang === 'md')
      .map(({ value, position }) => [`lessons/${path.basename(file, '.md')}-${position.start.line}.md`, value]),
  )
  expect(examples.length).toBeGreaterThan(10)
  const bibliography = nodesOf('docs/citations.md').find(({ lang }) => lang === 'bib').value
  const project = new Project({ ...Object.fromEntries(examples), 'lessons/refs.bib': bibliography })
  expect(project.succeeds(['build', '--quiet']).stderr).toBe('')
  project.succeeds(['check'])
})

test('every link leads to a file, and to a heading in it', () => {
  const links = documents.flatMap((file) =>
    nodesOf(file).flatMap(({ url }) => (url && !/^https?:/.test(url) ? [{ file, url }] : [])),
  )
  const broken = links.filter(({ file, url }) => {
    const [name, anchor] = url.split('#')
    const target = name ? path.join(path.dirname(file), name) : file
    if (!fs.existsSync(path.join(repository, target))) return true
    return anchor && !nodesOf(target).some((node) => node.type === 'heading' && slug(textOf(node)) === anchor)
  })
  expect(links.length).toBeGreaterThan(20)
  expect(broken).toEqual([])
})
