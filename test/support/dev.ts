import { once } from 'node:events'
import http from 'node:http'
import { expect, onTestFinished } from 'vitest'

export const patient = { timeout: 20_000, interval: 20 }

/** Starts `showwork dev`, until the test ends. */
export async function serve(project, ...args) {
  const server = project.start(['dev', ...args])
  onTestFinished(() => server.kill())
  let said = ''
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (said += chunk))
  await expect.poll(() => said, patient).toContain('http://')
  const url = said.match(/http:\S+/)[0]
  const get = (path, headers = {}) =>
    new Promise((resolve, reject) => {
      const read = async (response) =>
        resolve({ status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() })
      http.get(url, { path, headers }, read).on('error', reject)
    })
  const shows = (path, text) => expect.poll(async () => (await get(path)).text, patient).toContain(text)
  const stop = () => server.kill() && once(server, 'exit')
  return { url, get, shows, stop, said: () => said }
}

/** Opens a page of `showwork dev` in a browser. `reloads` counts the loads after the first. */
export async function openInDev(openPage, project, path = 'a.html', options = {}) {
  const server = await serve(project)
  await expect.poll(async () => (await server.get(`/${path}`)).text, patient).toContain('<main')
  const page = await openPage(options)
  onTestFinished(() => page.close())
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  onTestFinished(() => expect(errors).toEqual([]))
  await page.goto(server.url + path)
  let reloads = 0
  page.on('domcontentloaded', () => reloads++)
  return { ...server, page, reloads: () => reloads }
}
