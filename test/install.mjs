// Runs the commands of docs/install.md with real package managers. It needs the network, so `npm test` leaves it out.
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { on, once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { after, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { load } from 'js-yaml'

const repository = path.resolve(import.meta.dirname, '..')
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-install-')))
after(() => fs.rmSync(scratch, { recursive: true, force: true }))

const managers = {
  'npm 10': 'npm@10',
  'npm 11': 'npm@11',
  'npm 12': 'npm@12',
  'pnpm 10': 'pnpm@10',
  'pnpm 12': 'pnpm@12',
  'yarn 1': 'yarn@1',
  'yarn 4': '@yarnpkg/cli-dist@4',
}

function sh(command, cwd, env = process.env) {
  const { status, stdout, stderr } = spawnSync('bash', ['-ec', command], { cwd, env, encoding: 'utf8' })
  assert.equal(status, 0, `${command}\n${stdout}\n${stderr}`)
  return stdout.trim()
}

function documented(heading, manager) {
  const page = fs.readFileSync(path.join(repository, 'docs/install.md'), 'utf8')
  const rows = page.split(`## ${heading}`)[1].matchAll(/^\| (.*?) \| `(.*)` \|$/gm)
  return [...rows].find(([, name]) => `${manager} `.startsWith(`${name.toLowerCase()} `))[2]
}

const source = path.join(scratch, 'showwork.git')
sh(
  `git clone --quiet "${repository}" showwork.git && cd showwork.git && git switch -C main && npm ci && npm pack`,
  scratch,
)
const commit = sh('git rev-parse HEAD', source)

/** Serves the clone on this machine, for Yarn 4. */
async function gitServer(t) {
  const probe = net.createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  const args = ['daemon', '--verbose', '--listen=127.0.0.1', `--port=${port}`, '--export-all', `--base-path=${scratch}`]
  const daemon = spawn('git', args, { stdio: ['ignore', 'ignore', 'pipe'] })
  t.after(() => daemon.kill())
  await once(daemon.stderr, 'data')
  return `git://127.0.0.1:${port}/showwork.git`
}

async function firstPage(command, cwd, env) {
  const dev = spawn('bash', ['-c', command], { cwd, env, detached: true })
  try {
    for await (const [data] of on(dev.stdout, 'data', { close: ['end'] })) {
      const [url] = /http:\/\/[\w.]+:\d+/.exec(data) ?? []
      if (url) return await (await fetch(`${url}/dice.html`)).text()
    }
  } finally {
    process.kill(-dev.pid)
  }
}

const lessonWithPackage = `---
interactive: true
---
\`\`\`ts
import { slug } from 'github-slugger'
// @ts-expect-error
const wrong: number = slug('a')
record('slug', slug('A B'))
\`\`\`
`

async function install(t, manager, heading) {
  const [name] = manager.split(' ')
  const home = fs.mkdtempSync(path.join(scratch, `${name}-`))
  const project = path.join(home, 'course')
  const withTools = (prefix) => ({
    ...process.env,
    NO_COLOR: '1',
    PATH: `${prefix}/bin:${process.env.PATH}`,
    npm_config_prefix: prefix,
    GITHUB_STEP_SUMMARY: path.join(home, 'summary.md'),
  })
  const env = withTools(path.join(home, 'author'))
  sh(
    `npm install --global ${managers[manager]} && mkdir -p course/vendor && cp "${source}"/*.tgz course/vendor`,
    home,
    env,
  )
  const url = manager === 'yarn 4' ? await gitServer(t) : `git+${pathToFileURL(source)}`
  const words = { URL: url, ADDRESS: url.replace('git+', ''), COMMIT: commit }
  const add = documented(heading, manager).replace(/URL|ADDRESS|COMMIT/g, (word) => words[word])
  sh(`${name} init ${name === 'pnpm' ? '' : '-y'} && ${name} add github-slugger && ${add}`, project, env)

  const said = sh(documented('Starting a project', manager), project, env)
  const [dev, build] = said.match(/^ {2}.*showwork \w+$/gm)
  fs.writeFileSync(path.join(project, 'lessons/package.md'), lessonWithPackage)
  sh(`${build} && ${build.replace('build', 'check')}`, project, env)
  assert.match(fs.readFileSync(path.join(project, 'snapshots/package.yaml'), 'utf8'), /slug: "a-b"/)
  assert.match(await firstPage(dev, project, env), /<h1/)

  const save = 'git -c user.name=Test -c user.email=test@example.org commit --quiet --allow-empty --message=Save'
  sh(`git init --quiet && ${save} && git add --all && ${save} && git clone --quiet . ../runner`, project)
  const { jobs } = load(fs.readFileSync(path.join(project, '.github/workflows/showwork.yml'), 'utf8'))
  const runner = { ...(name === 'npm' ? env : withTools(path.join(home, 'tools'))), CI: 'true' }
  for (const { run } of jobs.check.steps) if (run) sh(run, path.join(home, 'runner'), runner)
  assert.match(fs.readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'), /^## Results\n\n2 lessons changed/)
}

for (const heading of ['From a tarball', 'From a git URL']) {
  for (const manager of Object.keys(managers)) {
    const title = `${manager}: ${heading}`
    if (process.argv.slice(2).every((word) => title.includes(word))) test(title, (t) => install(t, manager, heading))
  }
}
