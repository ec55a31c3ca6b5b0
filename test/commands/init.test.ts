import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { pathToFileURL } from 'node:url'
import { load } from 'js-yaml'
import { expect, test } from 'vitest'
import { commit, git } from '../support/git.ts'
import { command, Project } from '../support/project.ts'

const workflowFile = '.github/workflows/showwork.yml'

function started(files = {}) {
  const project = new Project(files)
  return { project, said: project.succeeds(['init'], { npm_config_user_agent: '' }).stdout }
}

test('the new project builds and passes other seeds without a warning, and git takes only sources and snapshots', () => {
  const { project } = started()
  expect(project.succeeds(['build', '--quiet']).stderr).toBe('')
  expect(project.succeeds(['check', '--seeds', '20', '--quiet']).stderr).toBe('')
  commit(project.root)
  expect(git(project.root, 'ls-files').split('\n')).toEqual([
    '.gitattributes',
    workflowFile,
    '.gitignore',
    '.node-version',
    'lessons/dice.md',
    'showwork.config.ts',
    'snapshots/.showwork-files',
    'snapshots/dice.average.svg',
    'snapshots/dice.totals.svg',
    'snapshots/dice.yaml',
  ])
})

test("the lesson's own exercise turns out as it says", () => {
  const { project } = started()
  project.replace('lessons/dice.md', "'rolls', 6000", "'rolls', 100")
  expect(project.build().fails(['check', '--seeds', '20'])).toMatch(
    /This claim held in .*"The average total is close to seven"/,
  )
})

test('it overwrites nothing, follows no link, and says what it skipped', () => {
  const mine = { 'lessons/dice.md': 'Mine', '.gitignore': '*.log', 'showwork.config.js': 'export default {}' }
  const project = new Project(mine)
  fs.symlinkSync('elsewhere', project.path('.gitattributes'))
  expect(project.succeeds(['init', '.']).stdout.split('\n').slice(0, 5)).toEqual([
    'Skipped lessons/dice.md: it exists already.',
    'Skipped showwork.config.ts: showwork.config.js exists already.',
    'Skipped .gitignore: it exists already. It should ignore node_modules/ and /site/, and not snapshots/.',
    expect.stringContaining('Skipped .gitattributes: it exists already.'),
    `Wrote ${workflowFile}`,
  ])
  for (const [file, text] of Object.entries(mine)) expect(project.read(file)).toBe(text)
  expect(project.has('elsewhere') || project.has('showwork.config.ts')).toBe(false)
})

test('it makes the folder that it is given, and explains one that cannot be made', () => {
  const project = new Project({ taken: '' })
  project.succeeds(['init', '007'])
  expect(project.has('007/lessons/dice.md')).toBe(true)
  expect(project.fails(['init', 'taken'])).toContain(
    'This file cannot be written: a file stands where its folder belongs.',
  )
})

test.each([
  [undefined, 'The workflow runs the Showwork that package.json names. Add it there:'],
  ['file:../showwork-0.1.0.tgz', 'which GitHub cannot reach'],
  ['git+file:///home/showwork', 'which GitHub cannot reach'],
  ['file:vendor/showwork-0.1.0.tgz', 'Commit package.json and package-lock.json too'],
  ['github:owner/showwork', 'Commit package.json and package-lock.json too'],
])('with Showwork from %s, it says what the workflow needs', (showwork, advice) => {
  expect(started(showwork ? { 'package.json': JSON.stringify({ dependencies: { showwork } }) } : {}).said).toContain(
    advice,
  )
})

test('the commands that it prints work as typed, where Showwork is not installed', () => {
  const project = new Project()
  const commands = project.succeeds(['init', "Asha's course"]).stdout.match(/^ {2}.*(?<! dev)$/gm)
  expect(spawnSync(commands.join(' && '), { cwd: project.root, shell: true }).status).toBe(0)
  expect(project.has("Asha's course/site/dice.html")).toBe(true)
})

test.each([
  [{ 'package-lock.json': '' }, 'pnpm/10.1.0', 'npx', ['then npm ci --allow-git=root;']],
  [
    { 'pnpm-lock.yaml': '' },
    'pnpm/10.1.0 npm/?',
    'pnpm exec',
    ['--global pnpm@10.1.0', 'pnpm install --frozen-lockfile'],
  ],
  [{}, 'yarn/1.22.22', 'yarn', ['--global yarn@1.22.22', 'yarn install --frozen-lockfile']],
  [{ 'yarn.lock': '__metadata:' }, '', 'yarn', ['@yarnpkg/cli-dist@latest', '--immutable', 'run: yarn showwork check']],
])('with %j, started by %j, the commands and the workflow fit the package manager', (files, agent, exec, parts) => {
  const manifest = JSON.stringify({ devDependencies: { showwork: 'github:owner/showwork' } })
  const project = new Project({ ...files, 'package.json': manifest, 'node_modules/.bin/showwork': '' })
  expect(project.succeeds(['init'], { npm_config_user_agent: agent }).stdout).toContain(`\n  ${exec} showwork dev\n`)
  for (const part of parts) expect(project.read(workflowFile)).toContain(part)
})

test("the workflow takes the author's version of Node", () => {
  const pinned = ({ project }) => {
    const { jobs } = load(project.read(workflowFile))
    return [jobs.check, jobs.build].map(({ steps }) => project.read(steps[1].with['node-version-file']).trim())
  }
  expect(pinned(started())).toEqual([process.versions.node, process.versions.node])
  expect(pinned(started({ '.nvmrc': '22' }))).toEqual(['22', '22'])
})

test('only the job that runs no cell may write, and none has a secret or fetches a command', () => {
  const text = started().project.read(workflowFile)
  const { permissions, jobs } = load(text)
  expect(permissions).toEqual({ contents: 'read' })
  expect(Object.keys(jobs).filter((name) => jobs[name].permissions)).toEqual(['deploy'])
  expect(jobs.deploy.steps.map(({ uses }) => uses)).toEqual([expect.stringContaining('actions/deploy-pages')])
  expect(text).not.toMatch(/secrets\.|pull_request_target|npx/)
})

// The workflow runs on Linux.
test.skipIf(process.platform === 'win32')(
  "the workflow's steps check a pull request's shallow merge, and write its summary",
  () => {
    const { project } = started()
    commit(project.build().root)
    git(project.root, 'switch', '--create', 'change')
    project.replace('lessons/dice.md', "'rolls', 6000", "'rolls', 9000")
    commit(project.build().root)
    git(project.root, 'switch', 'main')
    git(project.root, 'merge', '--no-ff', '--no-edit', 'change')

    const { steps } = load(project.read(workflowFile)).jobs.check
    const runner = new Project()
    git(runner.root, 'clone', `--depth=${steps[0].with['fetch-depth']}`, pathToFileURL(project.root).href, '.')
    const env = { ...process.env, GITHUB_STEP_SUMMARY: runner.path('summary.md'), RUNNER_TEMP: new Project().root }
    const run = () =>
      steps
        .filter((step) => step.run)
        .map((step) => spawnSync('bash', ['-ec', step.run], { cwd: runner.root, env, encoding: 'utf8' }))
    expect(run()[0]).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('::error::Showwork is not installed.'),
    })

    runner.write('node_modules/.bin/showwork', `#!/bin/sh\nexec "${process.execPath}" "${command}" "$@"`)
    fs.chmodSync(runner.path('node_modules/.bin/showwork'), 0o755)
    expect(run().map(({ status }) => status)).toEqual([0, 0, 0])
    expect(runner.read('summary.md')).toMatch(/6,000.*9,000/)
    expect(runner.read('summary.md')).not.toContain('out of date')
    const attached = steps.at(-1).with.path.replace(/\$\{\{ runner.temp }}/, env.RUNNER_TEMP)
    expect(fs.readFileSync(attached, 'utf8')).toMatch(/^<!doctype html>.*9,000/s)
  },
)
