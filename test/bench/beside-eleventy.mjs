// Showwork and Eleventy build the same lessons in turn. The first run installs Eleventy in the temporary folder.
import assert from 'node:assert'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { chartLesson, codeLesson, courseOf, edits, essay, everydayLesson } from './lessons.mjs'
import { folderWith, median, shown } from './support.mjs'

const installed = path.join(os.tmpdir(), 'showwork-eleventy')
const eleventy = path.join(installed, 'node_modules/@11ty/eleventy/cmd.cjs')
const packages = '@11ty/eleventy@3 @11ty/eleventy-plugin-syntaxhighlight@5 @observablehq/plot@0.6 esbuild linkedom'
if (!fs.existsSync(eleventy)) execFileSync('npm', ['install', '--prefix', installed, ...packages.split(' ')])

const cold = (folder) => folder.remove('site', 'snapshots', '.showwork')

function compare(name, course, cases = { cold }) {
  const ours = folderWith(course)
  const theirs = folderWith(course)
  fs.copyFileSync(path.join(import.meta.dirname, 'eleventy.config.mjs'), theirs.at('eleventy.config.mjs'))
  fs.symlinkSync(path.join(installed, 'node_modules'), theirs.at('node_modules'))
  const buildBoth = () => [ours.showwork('build'), theirs.time(process.execPath, eleventy, '--quiet')]

  buildBoth()
  for (const page of [ours.read('site/l0.html'), theirs.read('site/l0/index.html')])
    assert(page.includes('aria-label="y-axis tick label"') && !page.includes('{{'))
  for (const [kind, prepare] of Object.entries(cases)) {
    const pairs = [1, 2, 3, 4, 5].map((run) => {
      for (const folder of [ours, theirs]) prepare(folder, run)
      return buildBoth()
    })
    const [own, other] = [0, 1].map((side) => shown(median(pairs.map((pair) => pair[side]))))
    const ratio = median(pairs.map(([first, second]) => second / first)).toFixed(2)
    console.log(`${name}, ${kind}: Showwork ${own}, Eleventy ${other}, ${ratio} times as fast`)
  }
}

compare('1 lesson', courseOf(1, everydayLesson))
compare('20 lessons', courseOf(20, everydayLesson))
compare('200 lessons', courseOf(200, everydayLesson), { cold, unchanged: () => {}, ...edits })
compare('200 lessons of charts', courseOf(200, chartLesson))
compare('200 lessons of code', courseOf(200, codeLesson))
compare('200 essays', courseOf(200, essay))
