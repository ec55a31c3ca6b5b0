import { spawn, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { load } from 'js-yaml'
import { afterAll, expect } from 'vitest'

export const repository = path.resolve(import.meta.dirname, '../..')
export const command = path.join(repository, 'dist/cli.cjs')

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-test-')))
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }))

/** A throw-away project, driven through the compiled command. */
export class Project {
  root = fs.mkdtempSync(path.join(scratch, 'project-'))

  /** `files` maps paths to contents; a lone string is `lessons/a.md`. */
  constructor(files = {}) {
    const contents = typeof files === 'string' ? { 'lessons/a.md': files } : files
    for (const [file, content] of Object.entries(contents)) this.write(file, content)
  }

  path(file) {
    return path.join(this.root, file)
  }

  has(file) {
    return fs.existsSync(this.path(file))
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8')
  }

  write(file, content) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true })
    fs.writeFileSync(this.path(file), content)
  }

  replace(file, before, after) {
    expect(this.read(file)).toContain(before)
    this.write(file, this.read(file).replaceAll(before, after))
  }

  remove(file) {
    fs.rmSync(this.path(file), { recursive: true, force: true })
  }

  /** The contents of every file under `folder`, by path. */
  files(folder) {
    const paths = this.has(folder) ? fs.readdirSync(this.path(folder), { recursive: true }).sort() : []
    const files = paths.filter((file) => fs.statSync(this.path(`${folder}/${file}`)).isFile())
    return Object.fromEntries(files.map((file) => [file, this.read(`${folder}/${file}`)]))
  }

  #options(env) {
    return { cwd: this.root, env: { ...process.env, NO_COLOR: '1', GITHUB_ACTIONS: '', ...env } }
  }

  run(args, env = {}) {
    return spawnSync(process.execPath, [command, ...args], {
      ...this.#options(env),
      encoding: 'utf8',
      timeout: 200_000,
    })
  }

  /** Starts the command without waiting for it. */
  start(args, env = {}) {
    return spawn(process.execPath, [command, ...args], this.#options(env))
  }

  succeeds(args, env = {}) {
    const result = this.run(args, env)
    expect(result.status, result.stderr).toBe(0)
    return result
  }

  /** Expects exit status 1, and returns standard error. */
  fails(args = ['build'], env = {}) {
    const result = this.run(args, env)
    expect(result.status, result.stderr).toBe(1)
    return result.stderr
  }

  build(...args) {
    this.succeeds(['build', ...args])
    return this
  }

  page(id = 'a') {
    return this.read(`site/${id}.html`)
  }

  snapshot(id = 'a') {
    return load(this.read(`snapshots/${id}.yaml`))
  }

  values(id = 'a') {
    return this.snapshot(id).values
  }
}
