import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { findFreePort } from 'selenium-webdriver/net/portprober.js'
import { vi } from 'vitest'
import { Project, repository } from './project.ts'

/** Serves a copy of `site` under `prefix` with the `serve` package, which rewrites addresses as Vercel does. */
export async function startServe(site, prefix, config = {}) {
  const host = new Project({ 'serve.json': JSON.stringify(config) })
  fs.cpSync(site, host.path(prefix), { recursive: true })
  fs.cpSync(path.join(site, '404.html'), host.path('404.html'))
  const address = `127.0.0.1:${await findFreePort('127.0.0.1')}`
  const program = path.join(repository, 'node_modules/serve/build/main.js')
  const server = spawn(process.execPath, [program, '--no-clipboard', '--listen', `tcp://${address}`], {
    cwd: host.root,
    env: { ...process.env, NO_UPDATE_CHECK: '1' },
    stdio: 'ignore',
  })
  const url = `http://${address}${prefix}`
  await vi.waitFor(() => fetch(url), { timeout: 30_000 })
  return { url, close: () => server.kill() }
}
